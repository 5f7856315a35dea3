x'' = -4*x - 0.5*x'
x(0) = 1
output x
run 1 time-scale in [1e-4, 1e-2]
