input u in [0, 1]
x' = 2*u - 3*x + 0.25, x(0) = 0.5
output x within 0.1
run 2 horizon 1
