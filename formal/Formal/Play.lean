import Formal.State

/-! # Playing a strategy, and seeing any strategy as a policy -/

instance (game : Game) (history guess) : Decidable (game.Legal history guess) := by
  unfold Game.Legal; infer_instance

namespace Game
variable (game : Game) (strategy : Strategy)

/-- How many guesses the strategy takes, unless it breaks a rule or the fuel runs out. -/
def play (secret : Word) : (fuel : Nat) → List Move → Option Nat
  | 0, _ => none
  | fuel + 1, history =>
    let guess := strategy history
    if ¬ game.Legal history guess then none
    else if guess = secret then some 1
    else (play secret fuel (history ++ [⟨guess, game.reply guess secret⟩])).map (· + 1)

def takes (total : Nat) : Bool :=
  let turns := game.secrets.map (game.play strategy · total [])
  turns.all (·.isSome) && total = (turns.map (·.getD 0)).sum

variable {game strategy}

theorem play_sound {secret fuel history} : ∀ {n}, game.play strategy secret fuel history = some n →
    game.Finds strategy secret history n := by
  fun_induction play <;> intro n h
  · cases h
  · cases h
  · cases h; simp_all +zetaDelta [Finds]
  · obtain ⟨more, later, rfl⟩ := Option.map_eq_some_iff.1 h
    simp_all +zetaDelta [Finds]

theorem takes_sound {total} (h : game.takes strategy total) : game.Takes strategy total := by
  simp only [takes, Bool.and_eq_true, decide_eq_true_eq, List.all_map, List.all_eq_true,
    List.map_map] at h
  refine ⟨_, fun secret mem => play_sound (fuel := total) ?_, h.2⟩
  obtain ⟨n, found⟩ := Option.isSome_iff_exists.1 (h.1 secret mem)
  show _ = some ((game.play strategy secret total []).getD 0)
  rw [show game.play strategy secret total [] = some n from found]
  rfl

theorem Finds.capped {secret n} : ∀ {history}, game.Finds strategy secret history n →
    ∀ cap ∈ game.cap, history.length + n ≤ cap := by
  induction n with
  | zero => exact fun h => h.elim
  | succ n ih =>
    intro history ⟨legal, rest⟩ cap mem
    have := legal.2.2.1 cap mem
    split at rest
    · omega
    · have := ih rest cap mem
      simp at this
      omega

end Game

namespace Table
variable (T : Table)

def start (left : Option Nat) : State := ⟨T.game.opening.map T.number, left, none, T.secrets⟩

def policy (strategy : Strategy) : List Move → Policy
  | history, [] => T.number (strategy history)
  | history, c :: codes =>
    policy strategy (history ++ [⟨strategy history, T.reply (T.number (strategy history)) c⟩]) codes

variable {T}

theorem Sound.finds (ok : T.Sound) {strategy secret n} (hs : T.number secret ∈ T.secrets) :
    ∀ {history} {L : Nat → Prop},
    (∀ w ∈ T.game.guesses, (∀ move ∈ history, T.game.allows move w) → L (T.number w)) →
    T.game.Finds strategy secret history n →
    T.Finds (T.number secret) n (T.policy strategy history)
      ((T.game.opening.drop history.length).map T.number) L := by
  induction n with
  | zero => exact fun _ h => h.elim
  | succ n ih =>
    intro history L allowed ⟨⟨listed, kept, _, forced⟩, rest⟩
    refine ⟨allowed _ listed kept, ?_, ?_⟩
    · rw [List.head?_map, List.head?_drop]
      intro g hg
      obtain ⟨w, hw, rfl⟩ := Option.map_eq_some_iff.1 hg
      exact congrArg T.number (forced w hw)
    split at rest
    next won => exact .inl (congrArg T.number won.symm)
    have hg := ok.number_mem _ listed
    have reply := ok.reply_code _ hg _ hs
    rw [ok.word_number _ hg, ok.word_number _ (ok.secret_mem _ hs)] at reply
    rw [← reply] at rest
    refine .inr ((ih (fun w hw all => ?_) rest).relax (.inl (by simp)) fun _ => id)
    refine ⟨allowed w hw fun move mem => all move (by simp [mem]), ?_⟩
    rw [keeps, policy, ok.word_number _ hg, ok.word_number _ (ok.number_mem w hw)]
    exact all _ (by simp)

theorem Sound.solves (ok : T.Sound) {strategy total left} (looser : isLooser left T.game.cap)
    (h : T.game.Takes strategy total) :
    ∃ p t, T.Solves (T.start left) p t ∧ sumOf t T.secrets = total := by
  obtain ⟨turns, finds, rfl⟩ := h
  have number {w} (hw : w ∈ T.game.secrets) : T.number w ∈ T.secrets :=
    ok.secrets_eq ▸ List.mem_map_of_mem hw
  have word {w} (hw : w ∈ T.game.secrets) := ok.word_number w (ok.secret_mem _ (number hw))
  have each {q : Nat → Prop} (h : ∀ w ∈ T.game.secrets, q (T.number w)) : ∀ s ∈ T.secrets, q s :=
    ok.secrets_eq ▸ List.forall_mem_map.2 h
  refine ⟨T.policy strategy [], (turns <| T.word ·),
    ⟨⟨.refl _, .refl _⟩, ok.nodup, each fun w hw => ?_, each fun w hw => ?_⟩, ?_⟩
  · rw [word hw]
    exact ok.finds (number hw) (fun w hw _ => ok.number_mem w hw) (finds w hw)
  · rw [word hw]
    exact isLooser_sound looser (by simpa using (finds w hw).capped)
  · rw [ok.secrets_eq, sumOf_map]
    exact congrArg List.sum (List.map_congr_left fun w hw => by rw [word hw])

end Table
