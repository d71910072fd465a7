// RUN: ledger-opt %s --lower-ledger | FileCheck %s

// CHECK-LABEL: func.func @year(%arg0: i64) -> i64
func.func @year(%rent: !ledger.money<"EUR">) -> !ledger.money<"EUR"> {
  // CHECK: arith.constant 500 : i64
  %fee = ledger.amount 500 : !ledger.money<"EUR">
  %month = ledger.add %rent, %fee : !ledger.money<"EUR">
  // CHECK: affine.for %{{.*}} = 1 to 12
  %year = ledger.repeat %month {times = 12} : !ledger.money<"EUR">
  return %year : !ledger.money<"EUR">
}
