// RUN: ledger-opt %s --canonicalize --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @sum
func.func @sum(%a: f32, %b: f32) -> (!ledger.money<"EUR">, f32) {
  // CHECK: ledger.amount 350
  %tea = ledger.amount 150 : !ledger.money<"EUR">
  %bun = ledger.amount 200 : !ledger.money<"EUR">
  %sum = ledger.add %tea, %bun : !ledger.money<"EUR">
  // CHECK: arith.maxf
  %most = arith.maxf %a, %b : f32
  return %sum, %most : !ledger.money<"EUR">, f32
}

// -----

func.func @too_often(%fee: !ledger.money<"EUR">) {
  // expected-error @+1 {{repeats too often}}
  %total = ledger.repeat %fee {times = 13, upper_limit = 12} : !ledger.money<"EUR">
  return
}
