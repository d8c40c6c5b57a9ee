import Formal.Game
import Formal.Lists

/-!
# The game in numbers

A word's number is its place among the guesses, and each guess numbers its replies with *codes*.
A table is a hint: `Table.isSound` compares every entry with the definitions.
-/

structure Table where
  game : Game
  words : Array Word
  all : List Nat
  secrets : List Nat
  /-- For each guess, the reply of each code, with the commonest first. -/
  replies : Array (Array Reply)
  /-- For each guess, the number of its codes, not counting that of a win. -/
  widths : Array Nat
  widest : Nat
  /-- For each secret, where its codes for all guesses begin. -/
  offsets : Array UInt32
  /-- A byte for each code: the code, or 63 for all from there on. -/
  common : ByteArray
  /-- Two bytes for each code. -/
  exact : ByteArray

theorem USize.toNat_lt_of_lt_ofNat {i : USize} {n} (h : i < .ofNat n) : i.toNat < n :=
  Nat.lt_of_lt_of_le h (by simpa using Nat.mod_le ..)

theorem USize.toNat_succ {i n : USize} (h : i < n) : (i + 1).toNat = i.toNat + 1 := by
  rw [USize.toNat_add, USize.toNat_one]
  exact Nat.mod_eq_of_lt (Nat.lt_of_le_of_lt (USize.lt_iff_toNat_lt.1 h) n.toNat_lt_two_pow_numBits)

@[inline] def byteAt (bytes : ByteArray) (i : USize) : UInt8 :=
  if h : i < bytes.usize then bytes.uget i (USize.toNat_lt_of_lt_ofNat h) else 0

@[inline] def bitAt (bytes : ByteArray) (i : USize) : UInt64 := 2 <<< (byteAt bytes i).toUInt64

/-- A common code has a bit of its own, and a rare one has none. -/
def bitOf (code : Nat) : UInt64 := if code < 63 then 2 <<< UInt64.ofNat code else 0

namespace Table
variable (T : Table)

def number (word : Word) : Nat := T.game.guesses.idxOf word
@[inline] def word (g : Nat) : Word := T.words.getD g []
@[inline] def width (g : Nat) : Nat := T.widths.getD g 0
@[inline] def offset (s : Nat) : UInt32 := T.offsets.getD s 0
def reply (g code : Nat) : Reply := (T.replies.getD g #[]).getD code []

def code (g s : Nat) : Nat :=
  let i := (T.offset s).toUSize + g.toUSize
  let common := byteAt T.common i
  if common < 63 then common.toNat
  else ((byteAt T.exact (2 * i)).toUInt32 + 256 * (byteAt T.exact (2 * i + 1)).toUInt32).toNat

/-- Whether guess `g`, with this code for a reply, allows guess `next`. -/
def keeps (g code next : Nat) : Bool := T.game.allows ⟨T.word g, T.reply g code⟩ (T.word next)

theorem keeps_of_normal {T : Table} (h : T.game.mode = .normal) (g c x) : T.keeps g c x := by
  simp [keeps, Game.allows, h]

def isSoundAt (g s : Nat) : Bool :=
  let code := T.code g s
  T.reply g code = T.game.reply (T.word g) (T.word s) && (s = g || code < T.width g) &&
    bitAt T.common ((T.offset s).toUSize + g.toUSize) = bitOf code

def isSound : Bool :=
  T.words.toList = T.game.guesses && T.all = List.range T.words.size &&
    T.secrets = T.game.secrets.map T.number && T.secrets.all (· < T.words.size) &&
    T.secrets.Nodup &&
    (mapInParallel (fun g => T.width g ≤ T.widest && T.secrets.all (T.isSoundAt g)) T.all).all id

structure Sound : Prop where
  mem_all : ∀ g, g ∈ T.all ↔ g < T.words.size
  word_number : ∀ w, T.number w ∈ T.all → T.word (T.number w) = w
  number_mem : ∀ w ∈ T.game.guesses, T.number w ∈ T.all
  secrets_eq : T.secrets = T.game.secrets.map T.number
  secret_mem : ∀ s ∈ T.secrets, s ∈ T.all
  nodup : T.secrets.Nodup
  width_le : ∀ g ∈ T.all, T.width g ≤ T.widest
  reply_code : ∀ g ∈ T.all, ∀ s ∈ T.secrets,
    T.reply g (T.code g s) = T.game.reply (T.word g) (T.word s)
  code_lt : ∀ g ∈ T.all, ∀ s ∈ T.secrets, s ≠ g → T.code g s < T.width g
  bit : ∀ g ∈ T.all, ∀ s ∈ T.secrets,
    bitAt T.common ((T.offset s).toUSize + g.toUSize) = bitOf (T.code g s)

theorem sound {T : Table} (h : T.isSound) : T.Sound := by
  simp only [isSound, isSoundAt, mapInParallel_eq, List.all_map, Function.comp, id,
    Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq, List.all_eq_true] at h
  obtain ⟨⟨⟨⟨⟨words, all⟩, secrets⟩, below⟩, nodup⟩, rows⟩ := h
  have mem (g) : g ∈ T.all ↔ g < T.words.size := by simp [all]
  refine ⟨mem, fun w hw => ?_, fun w hw => ?_, secrets, fun s hs => (mem s).2 (below s hs), nodup,
    fun g hg => (rows g hg).1, fun g hg s hs => ((rows g hg).2 s hs).1.1,
    fun g hg s hs => ((rows g hg).2 s hs).1.2.resolve_left,
    fun g hg s hs => ((rows g hg).2 s hs).2⟩
  · rw [mem, number, ← words] at hw
    rw [word, number, ← words, Array.getD, dif_pos hw]
    exact List.getElem_idxOf (xs := T.words.toList) hw
  · rw [mem, ← Array.length_toList, words]
    exact List.idxOf_lt_length_of_mem hw

end Table
