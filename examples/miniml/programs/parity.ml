# Mutual recursion, a polymorphic function, a closure and patterns.
let rec even = fun(n) -> n == 0 || odd(n - 1)
and odd = fun(n) -> 0 < n && even(n - 1) in
let twice = fun(f) -> fun(x) -> f(f(x)) in
let step = 2 + 3 in
match (even(10), twice(fun(n) -> n + step)(1)) with
| (True, n) -> (n, twice(fun(b) -> b && odd(n))(True))
| _ -> (0, False)
end
