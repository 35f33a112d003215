let rec sum = fun(n, total) ->
  if n == 0 then total else sum(n - 1, total + n) in
let (low, high) = (0, 10 * 10) in
sum(high, low)
