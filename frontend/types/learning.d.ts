// Proofs that are walked through, lessons and puzzles.

interface Mines {
  // coach/
  createWalk(
    part: (name: string) => HTMLElement,
    board: Mines.Board,
    announce: (sentence: string) => void,
  ): Mines.Walk;
  createExplanation(walk: Mines.Walk, button: HTMLElement, gameId: () => string): Mines.Explanation;
  markVerdict(board: Mines.Board, verdict: Wire.Verdict | null): void;
  showVerdict(part: (name: string) => HTMLElement, status: Wire.Status, result: Wire.Result): string;

  // learning/
  mountTable(root: HTMLElement): Mines.Table;

  // lessons/
  turnPosition(position: Wire.Exercise, way: number): Wire.Exercise;
  placements(board: string[], mines: number | null): Mines.Cell[][];
  objections: Mines.Objections;
  createExercise(position: Wire.Exercise, isStrict: boolean): Mines.Exercise;
  trackLessons(served: string[] | null, changed: () => void): Mines.Progress;
  createTeacher(
    table: Mines.Table,
    finished: (lesson: Wire.Lesson) => void,
  ): (lesson: Wire.Lesson) => void;

  // puzzles/
  createPuzzlePosition(
    table: Mines.Table,
    answer: (cell: Mines.Cell) => void,
  ): (puzzle: Wire.PuzzleBoard) => void;
  askPuzzles(source: Mines.PuzzleSource): Mines.Asking;
}

declare namespace Mines {
  interface WalkEvents {
    step: [isLast: boolean];
    /** The main button was pressed under a sentence that is no step. */
    more: [];
    resize: [];
    close: [hadFocus: boolean];
  }

  interface Walk {
    on: Emitter<WalkEvents>["on"];
    start(steps: Wire.Step[]): void;
    /** Shows a sentence that is no step. @param more The main button's label, if it is to show. */
    say(sentence: string, more?: string): void;
    advance(): void;
    focus(): void;
    close(): void;
  }

  interface ExplanationEvents {
    open: [before: string[]];
    close: [];
  }

  interface Explanation {
    on: Emitter<ExplanationEvents>["on"];
    isOpen(): boolean;
    /** Also drops one that is on its way. */
    close(): void;
  }

  interface TableEvents {
    move: [type: ClickType, cell: Cell];
  }

  interface Table
    extends Pick<Game, "root" | "part" | "board" | "cursor" | "keys" | "actions" | "announce" | "setFlagMode"> {
    on: Emitter<TableEvents>["on"];
    /** Shows a new position, ready to play. With `mines` null, there is no counter. */
    begin(board: string[], mines: number | null): void;
    show(board: string[], mines: number | null): void;
    /** Whether it takes moves. */
    allow(isLive: boolean): void;
    mark(className: string, cells: number[][]): void;
    /** Takes away every `mark`, and what it last had to `tell`. */
    clear(): void;
    /** @param unseen Added for a screen reader. */
    tell(tone: "" | "success" | "warning" | "error", sentence: string, unseen?: string): void;
  }

  interface Objection {
    sentence: string;
    /** The number that it speaks of. */
    clue?: Cell;
    /** Mines that fit every number, and make the click wrong. */
    example?: Cell[];
  }

  interface Objections {
    toOpening(board: string[], mines: number | null, cell: Cell): Objection | null;
    toFlagging(board: string[], mines: number | null, cell: Cell): Objection | null;
    toChording(board: string[], cell: Cell): Objection | null;
    toGuessing(board: string[], mines: number | null, cell: Cell): Objection;
  }

  interface Exercise {
    mines: number | null;
    board(): string[];
    clicks(): number;
    pointedAt(): Cell[];
    /** The answers that have yet to be made. */
    left(): Cell[];
    isDone(): boolean;
    /** @returns Why the click was not made, if it was not. */
    play(type: ClickType, cell: Cell): Objection | null;
  }

  interface Progress {
    has(slug: string): boolean;
    finish(slug: string): void;
  }

  interface PuzzleSource {
    next(done: (error: RequestError | null, puzzle?: Wire.Puzzle) => void): void;
    /** Called as a puzzle is shown. @returns What stands beside the link to its lesson. */
    describe(puzzle: Wire.Puzzle): string;
    /** Called with each answer. @returns What it has changed. */
    conclude(marking: Wire.Marking): string;
  }

  interface Asking {
    part(name: string): HTMLElement;
    show(puzzle: Wire.Puzzle): void;
    fetchNext(isByKey?: boolean): void;
  }
}
