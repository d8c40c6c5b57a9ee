import Lean.Compiler.ImplementedByAttr
import Lean.Elab.Command
import Lean.Util.CollectAxioms
import Formal.Main

/-!
# Nothing is assumed

This file fails to build if a declaration under `Formal` rests on an axiom beyond Lean's standard
three, as `sorry` and `native_decide` do, or if the code that runs is not the code that was proved.
-/

open Lean

def auditDeclaration (info : ConstantInfo) : CoreM Unit := do
  let (env, name) := (← getEnv, info.name)
  if info.isUnsafe || isExtern env name || (Compiler.getImplementedBy? env name).isSome then
    throwError "{name} is unsafe, extern or implemented by other code"
  -- Lean runs a recursive function as a copy of this name, which only Lean itself may write.
  if (Compiler.isUnsafeRecName? name).isSome && (← findDeclarationRangesCore? name).isSome then
    throwError "{name} replaces the code of another function"
  for assumed in ← collectAxioms name do
    unless assumed ∈ [``propext, ``Classical.choice, ``Quot.sound] do
      throwError "{name} assumes {assumed}"

run_meta do
  let env ← getEnv
  for module in env.header.moduleNames, data in env.header.moduleData do
    if module.getRoot = `Formal then data.constants.forM (auditDeclaration ·)
