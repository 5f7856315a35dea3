x' = 2*x - x*x, x(0) = 1e-320
output x
run 2e-6
