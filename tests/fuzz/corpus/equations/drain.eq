input k in [1, 2]
x' = x < 0.5 ? -1*k : -2*sqrt(x), x(0) = 1
output y = 1/(x + 2)
run 0.5
