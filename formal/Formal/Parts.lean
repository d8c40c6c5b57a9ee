import Formal.Counting

/-! # Splitting members into parts, in one pass -/

/-- The first so many buckets that are not empty, each with its number. -/
def filled (buckets : Array (List Nat)) : Nat → List (Nat × List Nat)
  | 0 => []
  | c + 1 =>
    let bucket := buckets.getD c []
    if bucket.isEmpty then filled buckets c else (c, bucket) :: filled buckets c

theorem mem_filled {buckets n c bucket} :
    (c, bucket) ∈ filled buckets n ↔ c < n ∧ bucket = buckets.getD c [] ∧ bucket ≠ [] := by
  fun_induction filled buckets n <;> grind

namespace Table
variable (T : Table)

def buckets (g : Nat) : List Nat → Array (List Nat)
  | [] => .replicate (T.width g) []
  | s :: rest => if s = g then buckets g rest else (buckets g rest).modify (T.code g s) (s :: ·)

def parts (g : Nat) (members : List Nat) : List (Nat × List Nat) :=
  filled (T.buckets g members) (T.width g)

def countParts (g : Nat) : List Nat → (seen : Array Bool) → (count : Nat) → Nat
  | [], _, count => count
  | s :: rest, seen, count =>
    if s = g || seen.getD (T.code g s) false then countParts g rest seen count
    else countParts g rest (seen.setIfInBounds (T.code g s) true) (count + 1)

/-- The number of parts, without making them. -/
def exactParts (g : Nat) (members : List Nat) : Nat :=
  T.countParts g members (.replicate (T.width g) false) 0

variable {T}

theorem buckets_getD {g c} (h : c < T.width g) (C) : (T.buckets g C).getD c [] = T.part C g c := by
  suffices (T.buckets g C)[c]? = some (T.part C g c) by simp [this]
  induction C with
  | nil => simp [buckets, part, h]
  | cons s C ih => simp only [buckets, part] at *; grind

theorem mem_parts {g C c members} :
    (c, members) ∈ T.parts g C ↔ c < T.width g ∧ members = T.part C g c ∧ members ≠ [] := by
  rw [parts, mem_filled]
  exact and_congr_right fun h => by rw [buckets_getD h]

theorem countParts_sound {g} (C seen count) : ∀ known : List Nat, known.length ≤ count →
    (∀ c, seen.getD c false → c ∈ known) → ∃ codes : List Nat, known ⊆ codes ∧
      codes.length ≤ T.countParts g C seen count ∧ ∀ s ∈ C, s ≠ g → T.code g s ∈ codes := by
  fun_induction countParts <;> intro known short sound
  next => exact ⟨known, .refl _, short, by simp⟩
  next old ih =>
    obtain ⟨codes, sub, short, cover⟩ := ih known short sound
    refine ⟨codes, sub, short, List.forall_mem_cons.2 ⟨fun ne => sub (sound _ ?_), cover⟩⟩
    exact (Bool.or_eq_true_iff.1 old).resolve_left (by simpa using ne)
  next s _ _ _ _ ih =>
    obtain ⟨codes, sub, short, cover⟩ := ih (T.code g s :: known) (by simpa) <| by
      simp only [Array.getD_eq_getD_getElem?] at sound ⊢
      grind
    rw [List.cons_subset] at sub
    exact ⟨codes, sub.2, short, List.forall_mem_cons.2 ⟨fun _ => sub.1, cover⟩⟩

theorem few_exactParts (g C) : T.Few g C (T.exactParts g C) :=
  let ⟨codes, _, few⟩ := T.countParts_sound C (.replicate (T.width g) false) 0 [] (by simp) <| by
    simp only [Array.getD_eq_getD_getElem?]
    grind
  ⟨codes, few⟩

/-- No member is in two parts. -/
theorem sumOf_parts (t : Nat → Nat) (g C) : sumOf (sumOf t ·.2) (T.parts g C) ≤ sumOf t C := by
  suffices ∀ n ≤ T.width g,
      sumOf (sumOf t ·.2) (filled (T.buckets g C) n) ≤ sumOf t (C.filter (T.code g · < n)) from
    Nat.le_trans (this _ (Nat.le_refl _)) (sumOf_sublist t List.filter_sublist)
  intro n
  induction n with
  | zero => simp [filled]
  | succ n ih =>
    intro h
    have earlier := ih (by omega)
    have step (C : List Nat) : sumOf t (T.part C g n) + sumOf t (C.filter (T.code g · < n)) ≤
        sumOf t (C.filter (T.code g · < n + 1)) := by
      induction C <;> simp only [part] at * <;> grind [sumOf_cons, sumOf_nil]
    have := step C
    simp only [filled, buckets_getD h]
    split
    · omega
    · simp only [sumOf_cons]; omega

end Table
