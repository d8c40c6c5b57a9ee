import Formal.Table

/-! # States, and what it is to solve one -/

structure State where
  /-- What is left of the opening. -/
  opening : List Nat
  /-- How many more guesses may be made. -/
  left : Option Nat
  /-- The legal guesses, or `none` for all. -/
  legal : Option (List Nat)
  members : List Nat
  deriving DecidableEq, Hashable

/-- A strategy in numbers: the next guess, given the codes of the replies. -/
abbrev Policy := List Nat → Nat

def Policy.after (p : Policy) (code : Nat) : Policy := fun codes => p (code :: codes)

/-- Whether the first cap allows as many guesses as the second. -/
def isLooser : Option Nat → Option Nat → Bool
  | none, _ => true
  | some _, none => false
  | some wide, some narrow => narrow ≤ wide

theorem isLooser_sound {wide narrow n} (h : isLooser wide narrow) (fits : ∀ r ∈ narrow, n ≤ r) :
    ∀ r ∈ wide, n ≤ r := by
  cases wide <;> cases narrow <;> simp_all [isLooser] <;> omega

namespace Table
variable (T : Table)

def guesses (legal : Option (List Nat)) : List Nat := legal.getD T.all

def narrow (legal : Option (List Nat)) (g code : Nat) : Option (List Nat) :=
  if T.game.mode = .normal then legal else some ((T.guesses legal).filter (T.keeps g code))

def part (members : List Nat) (g code : Nat) : List Nat :=
  members.filter fun s => s ≠ g && T.code g s = code

def child (state : State) (g code : Nat) (members : List Nat) : State :=
  ⟨state.opening.tail, state.left.map (· - 1), T.narrow state.legal g code, members⟩

/-- The policy finds `s` within so many guesses, given the opening and the legal guesses. -/
def Finds (s : Nat) : Nat → Policy → List Nat → (Nat → Prop) → Prop
  | 0, _, _, _ => False
  | k + 1, p, opening, legal =>
    legal (p []) ∧ (∀ forced ∈ opening.head?, p [] = forced) ∧
      (s = p [] ∨ Finds s k (p.after (T.code (p []) s)) opening.tail
        fun x => legal x ∧ T.keeps (p []) (T.code (p []) s) x)

/-- The numbers are those of guesses and secrets. -/
def Fits (legal : Option (List Nat)) (members : List Nat) : Prop :=
  T.guesses legal ⊆ T.all ∧ members ⊆ T.secrets

/-- The policy finds each member `s` within `t s` guesses. -/
structure Solves (state : State) (p : Policy) (t : Nat → Nat) : Prop where
  fits : T.Fits state.legal state.members
  nodup : state.members.Nodup
  finds : ∀ s ∈ state.members, T.Finds s (t s) p state.opening (· ∈ T.guesses state.legal)
  capped : ∀ s ∈ state.members, ∀ r ∈ state.left, t s ≤ r

variable {T} {state : State} {p : Policy} {t : Nat → Nat}

theorem mem_narrow {legal g c x} :
    x ∈ T.guesses (T.narrow legal g c) ↔ x ∈ T.guesses legal ∧ T.keeps g c x := by
  unfold narrow
  split
  · simp [keeps_of_normal ‹_›]
  · simp [guesses]

theorem narrow_subset {legal g c} : T.guesses (T.narrow legal g c) ⊆ T.guesses legal :=
  fun _ h => (mem_narrow.1 h).1

/-- More legal guesses, or no opening, do no harm. -/
theorem Finds.relax {s k} : ∀ {p o o'} {L L' : Nat → Prop}, T.Finds s k p o L →
    o' = o ∨ o' = [] → (∀ x, L x → L' x) → T.Finds s k p o' L' := by
  induction k with
  | zero => exact fun h => h.elim
  | succ k ih =>
    intro p o o' L L' ⟨legal, forced, rest⟩ ho more
    refine ⟨more _ legal, ?_, rest.imp id fun h => ih h ?_ fun x hx => ⟨more x hx.1, hx.2⟩⟩
    all_goals rcases ho with rfl | rfl <;> simp_all

theorem Solves.first (h : T.Solves state p t) {s} (hs : s ∈ state.members) :
    1 ≤ t s ∧ p [] ∈ T.guesses state.legal ∧ ∀ forced ∈ state.opening.head?, p [] = forced := by
  have finds := h.finds s hs
  generalize t s = k at finds
  cases k with
  | zero => exact finds.elim
  | succ k => exact ⟨by omega, finds.1, finds.2.1⟩

theorem Solves.none_at_once (h : T.Solves state p t) : state.members.countP (t · ≤ 0) = 0 :=
  List.countP_eq_zero.2 fun s hs => by have := (h.first hs).1; simp; omega

/-- Every member pays for the first guess. -/
theorem Solves.cost_eq (h : T.Solves state p t) :
    sumOf t state.members = state.members.length + sumOf (t · - 1) state.members := by
  have := sumOf_sub t 0 state.members
  rwa [h.none_at_once] at this

theorem Solves.subset (h : T.Solves state p t) {c members} (sub : members.Sublist state.members)
    (same : ∀ s ∈ members, s ≠ p [] ∧ T.code (p []) s = c) :
    T.Solves (T.child state (p []) c members) (p.after c) (t · - 1) where
  fits := ⟨narrow_subset.trans h.fits.1, sub.subset.trans h.fits.2⟩
  nodup := h.nodup.sublist sub
  finds s hs := by
    have finds := h.finds s (sub.subset hs)
    obtain ⟨other, rfl⟩ := same s hs
    generalize t s = k at finds
    cases k with
    | zero => exact finds.elim
    | succ k => exact (finds.2.2.resolve_left other).relax (.inl rfl) fun _ => mem_narrow.2
  capped s hs _ less := by
    obtain ⟨r, hr, rfl⟩ := Option.map_eq_some_iff.1 less
    exact Nat.sub_le_sub_right (h.capped s (sub.subset hs) r hr) 1

theorem Solves.part (h : T.Solves state p t) (c) :
    T.Solves (T.child state (p []) c (T.part state.members (p []) c)) (p.after c) (t · - 1) :=
  h.subset List.filter_sublist (by simp [Table.part])

end Table
