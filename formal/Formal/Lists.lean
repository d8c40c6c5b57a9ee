/-! # Sums, counts and loops over lists -/

variable {α σ : Type}

@[inline] def sumOf (f : α → Nat) (l : List α) : Nat := (l.map f).sum

@[simp] theorem sumOf_nil (f : α → Nat) : sumOf f [] = 0 := rfl

@[simp] theorem sumOf_cons (f : α → Nat) (a l) : sumOf f (a :: l) = f a + sumOf f l := rfl

theorem sumOf_map {β} (f : α → Nat) (g : β → α) (l) : sumOf f (l.map g) = sumOf (f <| g ·) l := by
  induction l <;> simp [*]

theorem sumOf_sublist (f : α → Nat) {a b} (h : a.Sublist b) : sumOf f a ≤ sumOf f b := by
  induction h <;> simp <;> omega

theorem sumOf_perm (f : α → Nat) {a b} (h : a.Perm b) : sumOf f a = sumOf f b :=
  (h.map f).sum_nat

theorem sumOf_add {f g h : α → Nat} {l} (each : ∀ a ∈ l, f a = g a + h a) :
    sumOf f l = sumOf g l + sumOf h l := by
  induction l <;> simp_all <;> omega

theorem sumOf_le_mul {f : α → Nat} {most l} (each : ∀ a ∈ l, f a ≤ most) :
    sumOf f l ≤ l.length * most := by
  induction l <;> simp_all [Nat.add_mul] <;> omega

/-- Take one from each term that exceeds `j`. -/
theorem sumOf_sub (f : α → Nat) (j l) :
    sumOf (f · - j) l + l.countP (f · ≤ j) = l.length + sumOf (f · - (j + 1)) l := by
  induction l <;> simp [List.countP_cons] <;> grind

theorem countP_le_add {p : α → Bool} (q r : α → Bool) {l : List α}
    (cover : ∀ a ∈ l, p a → q a ∨ r a) : l.countP p ≤ l.countP q + l.countP r := by
  induction l <;> grind

/-- The pigeonhole principle. -/
theorem countP_le_mul (key : α → Nat) {most} {l : List α} (keys : List Nat) (p : α → Bool)
    (each : ∀ k, l.countP (fun a => p a && key a = k) ≤ most) :
    l.countP (fun a => p a && key a ∈ keys) ≤ keys.length * most := by
  induction keys with
  | nil => simp
  | cons k keys ih =>
    refine Nat.le_trans
      (countP_le_add (fun a => p a && key a ∈ keys) (fun a => p a && key a = k) (by grind)) ?_
    rw [List.length_cons, Nat.succ_mul]
    exact Nat.add_le_add ih (each k)

/-- The first item that fails a test, which passes a memory on from item to item. -/
@[specialize] def firstFailing (test : α → σ → Bool × σ) : List α → σ → Option α × σ
  | [], memory => (none, memory)
  | a :: rest, memory =>
    match test a memory with
    | (true, memory) => firstFailing test rest memory
    | (false, memory) => (some a, memory)

theorem firstFailing_none {test : α → σ → Bool × σ} {l memory}
    (h : (firstFailing test l memory).1 = none) : ∀ a ∈ l, ∃ memory, (test a memory).1 := by
  fun_induction firstFailing test l memory <;> grind

def mapInParallel {β} (f : α → β) (l : List α) : List β :=
  (l.map fun a => Task.spawn fun _ => f a).map Task.get

@[simp] theorem mapInParallel_eq {β} (f : α → β) (l) : mapInParallel f l = l.map f := by
  rw [mapInParallel, List.map_map]
  rfl
