let twice = fun(f, x) -> f(f(x)) in
let small = fun(n) -> n < 10 in
twice(small, 1)
