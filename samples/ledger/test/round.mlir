// RUN: ledger-opt %s -pass-pipeline='func.func(round-amounts{unit=100})' | FileCheck %s

// CHECK-LABEL: func.func @rent
func.func @rent() -> !ledger.money<"EUR"> {
  // CHECK: ledger.amount 70000
  %rent = ledger.amount 70049 : !ledger.money<"EUR">
  return %rent : !ledger.money<"EUR">
}
