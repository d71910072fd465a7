func.func @folds(%m: memref<2x3xf32, 3>) -> (i32, i32) {
  %two = calc.constant 2
  %nine = calc.constant 9
  %a, %b = calc.swap %two, %nine
  %difference = calc.sub %a, %b
  %sum = calc.sum %a, %b, %difference
  %flat = "calc.flatten"(%m) : (memref<2x3xf32, 3>) -> memref<6xf32, 3>
  return %difference, %sum : i32, i32
}
