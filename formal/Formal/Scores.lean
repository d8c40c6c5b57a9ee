import Std.Data.DHashMap.Basic
import Formal.Parts

/-!
# The best score of a set, which is where the time goes

A member whose code has been seen before makes no new part. One machine word records which common
codes have been seen, so the loop writes nothing. Only a guess that may be the best gets an exact
count.
-/

/-- How many members, from the `i`th on, repeat a common code of guess `g`. -/
def repeats (common : ByteArray) (offsets : Array UInt32) (g i : USize) (seen found : UInt64) :
    UInt64 :=
  if h : i < offsets.usize then
    let bit := bitAt common ((offsets.uget i (USize.toNat_lt_of_lt_ofNat h)).toUSize + g)
    repeats common offsets g (i + 1) (seen ||| bit) (found + (seen &&& bit != 0).toUInt64)
  else found
termination_by offsets.size - i.toNat
decreasing_by
  have := USize.toNat_lt_of_lt_ofNat h
  have := USize.toNat_succ h
  omega

theorem eq_of_bitOf {c d} (h : bitOf c &&& bitOf d ≠ 0) : c = d := by
  have small : ∀ c < 63, ∀ d < 63, bitOf c &&& bitOf d ≠ 0 → c = d := by decide +kernel
  refine small c ?_ d ?_ h <;> refine Decidable.byContradiction fun rare => h ?_ <;>
    simp [bitOf, rare]

theorem or_and_eq_zero {a b c : UInt64} (ha : a &&& c = 0) (hb : b &&& c = 0) :
    (a ||| b) &&& c = 0 := by
  simp_all [← UInt64.toNat_inj, Nat.and_or_distrib_right]

/-- Given codes for the bits seen so far, the members need one more for each that is no repeat. -/
theorem repeats_sound {common g} {offset : Nat → UInt32} {code : Nat → Nat} {C : List Nat}
    (bits : ∀ s ∈ C, bitAt common ((offset s).toUSize + g) = bitOf (code s)) (i seen found) :
    ∀ known : List Nat, (∀ c, seen &&& bitOf c ≠ 0 → c ∈ known) →
    ∃ codes : List Nat, known ⊆ codes ∧ (∀ s ∈ C.drop i.toNat, code s ∈ codes) ∧
      codes.length + (repeats common (C.map offset).toArray g i seen found).toNat ≤
        known.length + found.toNat + (C.length - i.toNat) := by
  fun_induction repeats common (C.map offset).toArray g i seen found with
  | case2 i seen found =>
    refine fun known _ => ⟨known ++ (C.drop i.toNat).map code, by simp, fun s hs => ?_, ?_⟩
    · exact List.mem_append_right _ (List.mem_map_of_mem hs)
    · simp; omega
  | case1 i seen found h bit ih =>
    intro known sound
    have inside : i.toNat < C.length := by simpa using USize.toNat_lt_of_lt_ofNat h
    have own : bit = bitOf (code C[i.toNat]) := by
      rw [← bits _ (List.getElem_mem inside)]
      simp [bit]
    obtain ⟨more, sub, mem, short⟩ : ∃ more : List Nat, known ⊆ more ∧ code C[i.toNat] ∈ more ∧
        more.length + (seen &&& bit != 0).toUInt64.toNat ≤ known.length + 1 := by
      by_cases new : seen &&& bit = 0
      · exact ⟨code C[i.toNat] :: known, by simp, by simp, by simp [new, Bool.toUInt64]⟩
      · exact ⟨known, .refl _, sound _ (own ▸ new), by simp [new, Bool.toUInt64]⟩
    obtain ⟨codes, all, cover, count⟩ := ih more fun c hc => by
      by_cases same : bit &&& bitOf c = 0
      · exact sub (sound c fun old => hc (or_and_eq_zero old same))
      · exact eq_of_bitOf (own ▸ same) ▸ mem
    rw [USize.toNat_succ h] at cover count
    refine ⟨codes, sub.trans all, ?_, ?_⟩
    · rw [List.drop_eq_getElem_cons inside]
      exact List.forall_mem_cons.2 ⟨all mem, cover⟩
    · rw [UInt64.toNat_add] at count
      omega

namespace Table
variable (T : Table)

def offsetsOf (members : List Nat) : Array UInt32 := (members.map T.offset).toArray

/-- At least the number of parts. -/
@[inline] def roughParts (offsets : Array UInt32) (g : Nat) : Nat :=
  offsets.size - (repeats T.common offsets g.toUSize 0 0 0).toNat

/-- The most parts that some guesses make, or `best` if that is more. None exceeds `ceiling`. -/
def mostParts (members : List Nat) (offsets : Array UInt32) (ceiling : Nat) : List Nat → Nat → Nat
  | [], best => best
  | g :: rest, best =>
    if ceiling ≤ best then best
    else if T.width g ≤ best || T.roughParts offsets g ≤ best then
      mostParts members offsets ceiling rest best
    else mostParts members offsets ceiling rest (max best (T.exactParts g members))

def top (legal : Option (List Nat)) (members : List Nat) : Nat :=
  let offsets := T.offsetsOf members
  let winning := T.mostParts members offsets (members.length - 1) members 0
  T.mostParts members offsets (min members.length T.widest) (T.guesses legal) (winning + 2)

variable {T}

theorem Sound.few_roughParts (ok : T.Sound) {g C} (hg : g ∈ T.all) (hC : C ⊆ T.secrets) :
    T.Few g C (T.roughParts (T.offsetsOf C) g) := by
  obtain ⟨codes, -, cover, count⟩ := repeats_sound (offset := T.offset) (code := T.code g)
    (fun s hs => ok.bit g hg s (hC hs)) 0 0 0 [] (by simp)
  refine ⟨codes, ?_, fun s hs _ => cover s (by simpa using hs)⟩
  simp [roughParts, offsetsOf] at count ⊢
  omega

theorem le_mostParts (C offsets ceiling guesses best) :
    best ≤ T.mostParts C offsets ceiling guesses best := by
  fun_induction mostParts <;> omega

theorem Sound.few_mostParts (ok : T.Sound) {C ceiling g guesses} (hC : C ⊆ T.secrets)
    (hg : g ∈ T.all) (few : T.Few g C ceiling) (mem : g ∈ guesses) (best) :
    T.Few g C (T.mostParts C (T.offsetsOf C) ceiling guesses best) := by
  fun_induction mostParts with
  | case1 => simp at mem
  | case2 _ _ _ reached => exact few.mono (.refl _) reached
  | case3 _ _ _ _ low ih =>
    rcases List.mem_cons.1 mem with rfl | mem
    · refine ((ok.few_width hg hC).min (ok.few_roughParts hg hC)).mono (.refl _) ?_
      exact Nat.le_trans (by grind) (le_mostParts ..)
    · exact ih mem
  | case4 _ _ _ _ _ ih =>
    rcases List.mem_cons.1 mem with rfl | mem
    · exact (few_exactParts g C).mono (.refl _)
        (Nat.le_trans (Nat.le_max_right ..) (le_mostParts ..))
    · exact ih mem

theorem Sound.top (ok : T.Sound) {L C} (fits : T.Fits L C) : T.Top L C (T.top L C) := by
  intro g legal
  have hg := fits.1 legal
  refine ⟨ok.few_mostParts fits.2 hg ((few_length g C).min (ok.few_widest hg fits.2)) legal _, ?_⟩
  exact fun mem => (ok.few_mostParts fits.2 hg (few_of_mem mem) mem 0).mono (.refl _)
    (Nat.le_sub_of_add_le (le_mostParts ..))

/-- Best scores that have been worked out. The type says that they are right. -/
abbrev Memo (T : Table) := Std.DHashMap (Option (List Nat) × List Nat)
  fun key => { top // top = T.top key.1 key.2 }

/-- Large sets seldom come again, and a memo that has grown large starts afresh. -/
def Memo.top (memo : T.Memo) (legal : Option (List Nat)) (members : List Nat) : Nat × T.Memo :=
  match memo.get? (legal, members) with
  | some top => (top, memo)
  | none =>
    let top := T.top legal members
    let memo := if memo.size < (if legal.isNone then 1000000 else 50000) then memo else ∅
    (top, if members.length ≤ 48 then memo.insert (legal, members) ⟨top, rfl⟩ else memo)

@[simp] theorem Memo.top_eq (memo : T.Memo) (L C) : (memo.top L C).1 = T.top L C := by
  unfold Memo.top
  split
  next top _ => exact top.2
  · rfl

end Table
