# x = exp(-t) / 2
x' = -x, x(0) = 0.5
output x within 0.05
run 4 horizon 2 time-scale 0.001
