import Formal.State

/-! # The scan bound: guesses that make few parts cannot finish many members soon -/

/-- The bound given to a state that has no solution. To the proofs it is just a number. -/
@[noinline] def infinite : Nat := 2 ^ 61

/-- The most members that so many guesses finish, if none makes more than `b` parts. -/
def reach (b : Nat) : Nat → Nat
  | 0 => 0
  | j + 1 => 1 + b * reach b j

/-- The least cost of the guesses after the first `j + 1`, where `f` is `reach b j`. -/
def laterCost (left : Option Nat) (size wins parts b : Nat) : (fuel j f : Nat) → Nat
  | 0, _, _ => 0
  | fuel + 1, j, f =>
    let finished := wins + parts * f
    if size ≤ finished then 0
    else if left.any (· ≤ j + 1) then infinite
    else size - finished + laterCost left size wins parts b fuel (j + 1) (1 + b * f)

/-- The least cost of `size` members, if the first guess has at most these `wins` and `parts`. -/
def countBound (left : Option Nat) (size wins parts b : Nat) : Nat :=
  if left.any (· = 0) then infinite else size + laterCost left size wins parts b size 0 0

namespace Table
variable (T : Table)

/-- The guess splits the members that it does not win into at most `n` parts. -/
def Few (g : Nat) (members : List Nat) (n : Nat) : Prop :=
  ∃ codes : List Nat, codes.length ≤ n ∧ ∀ s ∈ members, s ≠ g → T.code g s ∈ codes

/-- No legal guess scores more than `top`: its parts, and 2 for a win. -/
def Top (legal : Option (List Nat)) (members : List Nat) (top : Nat) : Prop :=
  ∀ g ∈ T.guesses legal, T.Few g members top ∧ (g ∈ members → T.Few g members (top - 2))

def scanBound (left : Option Nat) (size top : Nat) : Nat :=
  let b := min top T.widest
  min (countBound left size 0 b b) (countBound left size 1 (min (top - 2) b) b)

variable {T} {state : State} {p : Policy} {t : Nat → Nat}

theorem Few.mono {g C C' n n'} (h : T.Few g C n) (sub : C' ⊆ C) (le : n ≤ n') : T.Few g C' n' :=
  let ⟨codes, short, cover⟩ := h
  ⟨codes, Nat.le_trans short le, fun s hs => cover s (sub hs)⟩

theorem Few.min {g C a b} (ha : T.Few g C a) (hb : T.Few g C b) : T.Few g C (min a b) := by
  rw [Nat.min_def]; split <;> assumption

theorem few_length (g C) : T.Few g C C.length :=
  ⟨C.map (T.code g), by simp, fun _ hs _ => List.mem_map_of_mem hs⟩

theorem few_of_mem {g C} (h : g ∈ C) : T.Few g C (C.length - 1) :=
  ⟨(C.erase g).map (T.code g), by simp [h],
    fun _ hs ne => List.mem_map_of_mem ((List.mem_erase_of_ne ne).2 hs)⟩

theorem Sound.few_width (ok : T.Sound) {g C} (hg : g ∈ T.all) (hC : C ⊆ T.secrets) :
    T.Few g C (T.width g) :=
  ⟨.range (T.width g), by simp, fun s hs ne => List.mem_range.2 (ok.code_lt g hg s (hC hs) ne)⟩

theorem Sound.few_widest (ok : T.Sound) {g C} (hg : g ∈ T.all) (hC : C ⊆ T.secrets) :
    T.Few g C T.widest :=
  (ok.few_width hg hC).mono (.refl _) (ok.width_le g hg)

/-- A subset scores no more than the whole, or than its size allows. -/
theorem Top.subset {L L' C C' top} (h : T.Top L C top) (fewer : T.guesses L' ⊆ T.guesses L)
    (sub : C' ⊆ C) : T.Top L' C' (min (C'.length + 1) top) := by
  intro g hg
  obtain ⟨any, winning⟩ := h g (fewer hg)
  refine ⟨((few_length g C').min (any.mono sub (Nat.le_refl _))).mono (.refl _) (by omega), ?_⟩
  exact fun mem => ((few_of_mem mem).min ((winning (sub mem)).mono sub (Nat.le_refl _))).mono
    (.refl _) (by omega)

theorem Few.within {g C n j f} (few : T.Few g C n)
    (each : ∀ c, (T.part C g c).countP (t · - 1 ≤ j) ≤ f) :
    C.countP (t · ≤ j + 1) ≤ C.count g + n * f := by
  obtain ⟨codes, short, cover⟩ := few
  have parts := countP_le_mul (T.code g) (most := f) (l := C) codes
    (fun s => t s - 1 ≤ j && s ≠ g) fun c => by
      simpa only [part, List.countP_filter, Bool.and_assoc] using each c
  refine Nat.le_trans (countP_le_add (· == g) _ ?_)
    (Nat.add_le_add_left (Nat.le_trans parts (Nat.mul_le_mul_right f short)) _)
  grind

theorem Solves.within {b} (j) : ∀ {state p t}, T.Solves state p t →
    (∀ g ∈ T.guesses state.legal, T.Few g state.members b) →
    state.members.countP (t · ≤ j) ≤ reach b j := by
  induction j with
  | zero => exact fun h _ => Nat.le_of_eq h.none_at_once
  | succ j ih =>
    intro state p t h few
    by_cases empty : state.members = []
    · simp [empty]
    obtain ⟨s, hs⟩ := List.exists_mem_of_ne_nil _ empty
    refine Nat.le_trans ((few _ (h.first hs).2.1).within fun c => ih (h.part c) fun g hg => ?_)
      (Nat.add_le_add_right (List.nodup_iff_count.1 h.nodup _) _)
    exact (few g (narrow_subset hg)).mono List.filter_sublist.subset (Nat.le_refl _)

theorem Solves.laterCost_le (h : T.Solves state p t) {wins parts b}
    (most : ∀ j, state.members.countP (t · ≤ j + 1) ≤ wins + parts * reach b j) (fuel) : ∀ j,
    laterCost state.left state.members.length wins parts b fuel j (reach b j) ≤
      sumOf (t · - (j + 1)) state.members := by
  induction fuel with
  | zero => simp [laterCost]
  | succ fuel ih =>
    intro j
    have now := most j
    simp only [laterCost]
    split
    · omega
    split
    next atCap =>
      obtain ⟨r, hr, le⟩ := (Option.any_eq_true _ _).1 atCap
      have : state.members.countP (t · ≤ j + 1) = state.members.length :=
        List.countP_eq_length.2 fun s hs => by have := h.capped s hs r hr; grind
      omega
    · have later := ih (j + 1)
      have := sumOf_sub t (j + 1) state.members
      rw [reach] at later
      omega

theorem Solves.countBound_le (h : T.Solves state p t) (ok : T.Sound) (some : state.members ≠ [])
    {top wins parts} (best : T.Top state.legal state.members top)
    (won : state.members.count (p []) ≤ wins) (few : T.Few (p []) state.members parts) :
    countBound state.left state.members.length wins parts (min top T.widest) ≤
      sumOf t state.members := by
  unfold countBound
  split
  next atCap =>
    obtain ⟨s, hs⟩ := List.exists_mem_of_ne_nil _ some
    obtain ⟨r, hr, zero⟩ := (Option.any_eq_true _ _).1 atCap
    have := h.capped s hs r hr
    have := (h.first hs).1
    grind
  rw [h.cost_eq]
  refine Nat.add_le_add_left (h.laterCost_le (fun j => ?_) _ 0) _
  refine Nat.le_trans (few.within fun c => (h.part c).within j fun g hg => ?_)
    (Nat.add_le_add_right won _)
  have legal := narrow_subset hg
  exact ((best g legal).1.min (ok.few_widest (h.fits.1 legal) h.fits.2)).mono
    List.filter_sublist.subset (Nat.le_refl _)

theorem Solves.scanBound_le (h : T.Solves state p t) (ok : T.Sound) (some : state.members ≠ [])
    {top} (best : T.Top state.legal state.members top) :
    T.scanBound state.left state.members.length top ≤ sumOf t state.members := by
  obtain ⟨s, hs⟩ := List.exists_mem_of_ne_nil _ some
  have legal := (h.first hs).2.1
  have few := (best _ legal).1.min (ok.few_widest (h.fits.1 legal) h.fits.2)
  by_cases wins : p [] ∈ state.members
  · exact Nat.le_trans (Nat.min_le_right ..) <| h.countBound_le ok some best
      (List.nodup_iff_count.1 h.nodup _) (((best _ legal).2 wins).min few)
  · exact Nat.le_trans (Nat.min_le_left ..) <| h.countBound_le ok some best
      (Nat.le_of_eq (List.count_eq_zero.2 wins)) few

end Table
