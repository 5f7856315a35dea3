input `left in` in [0.5, 2*pi]
r = √`left in` / (3 + `left in`²)
output y = tanh(0.5*log(r)) − exp(0.1*r)
