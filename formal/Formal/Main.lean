import Formal.Read
import Formal.Theorem

/-! # The program, which says "Valid" only of an answer that it holds a proof of -/

structure Checked where
  game : Game
  answer : Answer
  isTrue : answer.IsTrueOf game

def run (lines : List String) : Except String Checked := do
  let input ← Input.parse lines
  let game ← input.game
  let table := game.table
  let answer ← input.answer table
  let proof ← input.proof table
  match accepted : check game answer proof with
  | .valid => return ⟨game, answer, check_sound game answer proof accepted⟩
  | .invalid reason => throw reason

def inGuesses (n : Nat) : String := if n = 1 then "1 guess" else s!"{n} guesses"

def Checked.describe : Checked → String
  | ⟨game, answer, _⟩ =>
    let strategy := if game.opening.isEmpty then "strategy" else "strategy with this opening"
    let verdict := match answer with
      | .optimal _ total => s!"The best {strategy} takes {inGuesses total} in total."
      | .impossible => s!"No {strategy} solves every secret under these rules."
    let feedback := match game.feedback with
      | .colours => "Wordle's colours"
      | .pegs => "black and white pegs"
      | .places => "right places only"
    let mode := match game.mode with
      | .normal => "normal"
      | .hard => "hard"
      | .strict => "strict"
    let cap := game.cap.elim "no cap" ("at most " ++ inGuesses ·)
    s!"Valid. {verdict}\n\nRules    {feedback}, {mode} mode, {cap}"

def main : IO UInt32 := do
  match run (← (← IO.getStdin).lines).toList with
  | .ok checked => IO.println checked.describe; return 0
  | .error reason => IO.println s!"Not valid: {reason}."; return 1
