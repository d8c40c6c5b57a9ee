import Formal.State

/-! # Symmetries turn a solution into one of equal cost that starts with another guess -/

structure Symmetry where
  images : Array Nat
  origins : Array Nat

@[inline] def Symmetry.image (σ : Symmetry) (g : Nat) : Nat := σ.images.getD g 0
@[inline] def Symmetry.origin (σ : Symmetry) (g : Nat) : Nat := σ.origins.getD g 0

def Symmetry.fixes (σ : Symmetry) (state : State) : Bool :=
  state.opening = [] && (state.members.map σ.origin).mergeSort = state.members &&
    state.legal.all fun legal => (legal.map σ.image).mergeSort = legal

/-- Ranks that let some symmetry lower every guess but the first of each orbit. It is a hint. -/
def orbitRanks (symmetries : List Symmetry) (size : Nat) : Array Nat := Id.run do
  if symmetries.isEmpty then return #[]
  let mut ranks := Array.replicate size 0
  for first in [0:size] do
    if ranks.getD first 1 = 0 then
      ranks := ranks.setIfInBounds first 1
      let mut waiting := [first]
      for _ in [0:size] do
        let g :: rest := waiting | break
        waiting := rest
        for σ in symmetries do
          if ranks.getD (σ.origin g) 1 = 0 then
            ranks := ranks.setIfInBounds (σ.origin g) (ranks.getD g 0 + 1)
            waiting := σ.origin g :: waiting
  return ranks

namespace Table
variable (T : Table) (σ : Symmetry)

/-- For each code of the image of `g`, the code of `g` that should match it. -/
def recoding (g : Nat) : Array Nat :=
  T.secrets.foldl (init := .replicate (T.width (σ.image g)) 0) fun codes s =>
    codes.setIfInBounds (T.code (σ.image g) s) (T.code g (σ.origin s))

/-- Whether the image of `g` tells as much as `g` does, and bans no more. -/
def mirrors (g : Nat) : Bool :=
  let (twin, codes) := (σ.image g, T.recoding σ g)
  twin < T.words.size &&
    T.secrets.all (fun s => s = twin || T.code g (σ.origin s) = codes.getD (T.code twin s) 0) &&
    (T.game.mode = .normal || (List.range (T.width twin)).all fun c =>
      T.all.all fun x => !T.keeps g (codes.getD c 0) x || T.keeps twin c (σ.image x))

def isSymmetry : Bool :=
  T.secrets.all (fun s => σ.image (σ.origin s) = s) && T.all.all (T.mirrors σ)

def mirror : Policy → Policy
  | p, [] => σ.image (p [])
  | p, c :: codes => mirror (p.after ((T.recoding σ (p [])).getD c 0)) codes

variable {T σ}

theorem isSymmetry_iff : T.isSymmetry σ ↔ (∀ s ∈ T.secrets, σ.image (σ.origin s) = s) ∧
    ∀ g ∈ T.all, (σ.image g < T.words.size ∧ ∀ s ∈ T.secrets, s = σ.image g ∨
        T.code g (σ.origin s) = (T.recoding σ g).getD (T.code (σ.image g) s) 0) ∧
      (T.game.mode = .normal ∨ ∀ c < T.width (σ.image g), ∀ x ∈ T.all,
        T.keeps g ((T.recoding σ g).getD c 0) x = false ∨ T.keeps (σ.image g) c (σ.image x)) := by
  simp [isSymmetry, mirrors]

theorem Finds.mirror (ok : T.Sound) (valid : T.isSymmetry σ) {s k} (hs : s ∈ T.secrets) :
    ∀ {p} {L L' : Nat → Prop}, (∀ x, L x → x ∈ T.all ∧ L' (σ.image x)) →
    T.Finds (σ.origin s) k p [] L → T.Finds s k (T.mirror σ p) [] L' := by
  obtain ⟨inverse, each⟩ := isSymmetry_iff.1 valid
  induction k with
  | zero => exact fun _ h => h.elim
  | succ k ih =>
    intro p L L' maps ⟨legal, _, rest⟩
    obtain ⟨⟨twin, codes⟩, keeps⟩ := each _ (maps _ legal).1
    refine ⟨(maps _ legal).2, by simp, Decidable.or_iff_not_imp_left.2 fun other => ?_⟩
    replace other : s ≠ σ.image (p []) := other
    replace rest := rest.resolve_left fun same => other (by rw [← same, inverse s hs])
    rw [(codes s hs).resolve_left other] at rest
    refine ih (fun x ⟨hx, kept⟩ => ⟨(maps x hx).1, (maps x hx).2, ?_⟩) rest
    rcases keeps with normal | keeps
    · exact keeps_of_normal normal ..
    · exact (keeps _ (ok.code_lt _ ((ok.mem_all _).2 twin) s hs other) x (maps x hx).1).resolve_left
        (by rw [kept]; simp)

theorem Solves.mirror {state p t} (h : T.Solves state p t) (ok : T.Sound) (valid : T.isSymmetry σ)
    (fixes : σ.fixes state) : ∃ p' t', T.Solves state p' t' ∧ p' [] = σ.image (p []) ∧
      sumOf t' state.members = sumOf t state.members := by
  simp only [Symmetry.fixes, Bool.and_eq_true, decide_eq_true_eq] at fixes
  obtain ⟨⟨opening, members⟩, legal⟩ := fixes
  have perm := (List.mergeSort_perm _ _).symm.trans (.of_eq members)
  have origin {s} (hs : s ∈ state.members) := perm.subset (List.mem_map_of_mem hs)
  refine ⟨T.mirror σ p, (t <| σ.origin ·),
    ⟨h.fits, h.nodup, fun s hs => ?_, fun s hs => h.capped _ (origin hs)⟩, rfl, ?_⟩
  · have finds := h.finds _ (origin hs)
    rw [opening] at finds ⊢
    refine finds.mirror ok valid (h.fits.2 hs) fun x hx => ⟨h.fits.1 hx, ?_⟩
    generalize state.legal = L at legal hx
    cases L with
    | none => exact (ok.mem_all _).2 ((isSymmetry_iff.1 valid).2 x hx).1.1
    | some L =>
      exact ((List.mergeSort_perm _ _).symm.trans (.of_eq (of_decide_eq_true legal))).subset
        (List.mem_map_of_mem hx)
  · rw [← sumOf_perm t perm, sumOf_map]

end Table
