import Std.Data.HashMap.Basic
import Formal.Table

/-! # Making a game's table. Nothing is proved here, as the checker tests the table. -/

structure Row where
  replies : Array Reply
  /-- Two bytes for each secret. -/
  codes : ByteArray

/-- The commonest replies get the lowest codes, and a win gets the highest. -/
def Game.row (game : Game) (guess : Word) : Row := Id.run do
  let mut keys : Array Nat := #[]
  let mut kinds : Std.HashMap Nat (Word × Nat) := ∅
  for secret in game.secrets do
    let key := (game.reply guess secret).foldl (fun key tile => key * 4 + tile.ctorIdx + 1) 0
    keys := keys.push key
    kinds := kinds.alter key fun
      | some (first, count) => some (first, count + 1)
      | none => some (secret, if secret = guess then 0 else 1)
  let sorted := kinds.toList.mergeSort (·.2.2 ≥ ·.2.2)
  let codes := Std.HashMap.ofList (sorted.map (·.1)).zipIdx
  let mut bytes := ByteArray.emptyWithCapacity (2 * keys.size)
  for key in keys do
    let code := codes.getD key 0
    bytes := (bytes.push code.toUInt8).push (code / 256).toUInt8
  return ⟨(sorted.map (game.reply guess ·.2.1)).toArray, bytes⟩

def Game.table (game : Game) : Table := Id.run do
  let rows := mapInParallel game.row game.guesses
  let secrets := game.secrets.map (game.guesses.idxOf ·)
  let size := rows.length
  let mut offsets := Array.replicate size (0 : UInt32)
  let mut common := ByteArray.emptyWithCapacity (size * secrets.length)
  let mut exact := ByteArray.emptyWithCapacity (2 * size * secrets.length)
  for (s, place) in secrets.zipIdx do
    offsets := offsets.setIfInBounds s common.size.toUInt32
    for row in rows do
      let (low, high) := (row.codes.get! (2 * place), row.codes.get! (2 * place + 1))
      common := common.push (if high = 0 then min low 63 else 63)
      exact := (exact.push low).push high
  let widths := rows.zipIdx.map fun (row, g) => row.replies.size - secrets.count g
  return {
    game, secrets, offsets, common, exact
    words := game.guesses.toArray, all := .range size, replies := (rows.map (·.replies)).toArray
    widths := widths.toArray, widest := widths.foldl max 0 }
