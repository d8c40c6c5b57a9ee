/-!
# What the theorem is about

This file defines a game, a strategy, legal play and its total. With the statement in
`Theorem.lean`, it is all that has to be read: Lean checks the rest.
-/

/-- A word is a list of letters, and a letter is a number. -/
abbrev Word := List Nat

inductive Tile | grey | yellow | green
  deriving DecidableEq

abbrev Reply := List Tile

/-- The letters of the secret that the guess does not have in the same place. -/
def unmatched : (guess secret : Word) → List Nat
  | played :: guess, hidden :: secret =>
    if played = hidden then unmatched guess secret else hidden :: unmatched guess secret
  | _, _ => []

/-- Wordle's tiles, from the left. Each yellow uses up one of the `spare` letters. -/
def paint : (guess secret : Word) → (spare : List Nat) → List Tile
  | played :: guess, hidden :: secret, spare =>
    if played = hidden then .green :: paint guess secret spare
    else if spare.any (· = played) then .yellow :: paint guess secret (spare.erase played)
    else .grey :: paint guess secret spare
  | _, _, _ => []

inductive Feedback | colours | pegs | places
  deriving DecidableEq

inductive Mode | normal | hard | strict
  deriving DecidableEq

structure Game where
  feedback : Feedback
  mode : Mode
  guesses : List Word
  secrets : List Word
  /-- The most guesses that may be made, if there is a limit. -/
  cap : Option Nat
  /-- The guesses that have to be made first, in order. -/
  opening : List Word
  deriving DecidableEq

/-- Colours show every tile, pegs how many are green and yellow, and places the greens alone. -/
def Game.reply (game : Game) (guess secret : Word) : Reply :=
  let row := paint guess secret (unmatched guess secret)
  match game.feedback with
  | .colours => row
  | .pegs => row.filter (· = .green) ++ row.filter (· = .yellow)
  | .places => row.map fun tile => if tile = .green then .green else .grey

structure Move where
  guess : Word
  reply : Reply

/-- Whether the next guess has each green letter in its place. -/
def keepsGreens : (guess : Word) → Reply → (next : Word) → Bool
  | played :: guess, tile :: reply, new :: next =>
    (tile ≠ .green || new = played) && keepsGreens guess reply next
  | _, _, _ => true

/-- How often a letter was green or yellow. -/
def revealed (letter : Nat) : (guess : Word) → Reply → Nat
  | played :: guess, tile :: reply =>
    (if played = letter ∧ tile ≠ .grey then 1 else 0) + revealed letter guess reply
  | _, _ => 0

/-- Whether an earlier move allows the guess `next`. -/
def Game.allows (game : Game) (move : Move) (next : Word) : Bool :=
  match game.mode with
  | .normal => true
  | .hard =>
    keepsGreens move.guess move.reply next &&
      move.guess.all fun letter => revealed letter move.guess move.reply ≤ next.countP (· = letter)
  | .strict => game.reply move.guess next = move.reply

/-- Whether a guess may be made after the moves in `history`. -/
def Game.Legal (game : Game) (history : List Move) (guess : Word) : Prop :=
  guess ∈ game.guesses ∧
  (∀ move ∈ history, game.allows move guess) ∧
  (∀ cap ∈ game.cap, history.length < cap) ∧
  (∀ forced ∈ game.opening[history.length]?, guess = forced)

/-- A strategy is any function from the moves so far to the next guess. -/
abbrev Strategy := List Move → Word

/-- After `history`, the strategy makes exactly so many guesses, all legal, the last the secret. -/
def Game.Finds (game : Game) (strategy : Strategy) (secret : Word) : List Move → Nat → Prop
  | _, 0 => False
  | history, more + 1 =>
    let guess := strategy history
    game.Legal history guess ∧
      if guess = secret then more = 0
      else game.Finds strategy secret (history ++ [⟨guess, game.reply guess secret⟩]) more

/-- The strategy finds every secret by legal play, with `total` guesses in all. -/
def Game.Takes (game : Game) (strategy : Strategy) (total : Nat) : Prop :=
  ∃ turns : Word → Nat,
    (∀ secret ∈ game.secrets, game.Finds strategy secret [] (turns secret)) ∧
    total = (game.secrets.map turns).sum

/-- What a certificate says about its game. -/
inductive Answer
  | optimal (strategy : Strategy) (total : Nat)
  | impossible

def Answer.IsTrueOf (game : Game) : Answer → Prop
  | .optimal strategy total =>
    game.Takes strategy total ∧ ∀ other its, game.Takes other its → total ≤ its
  | .impossible => ∀ strategy total, ¬ game.Takes strategy total
