// What practice adds to give a result's further figures.
declare namespace Mines {
  interface Split {
    opens: number;
    flags: number;
    chords: number;
  }

  interface PracticeGame {
    /** A game that an earlier release began has none. */
    split?: Split;
  }

  interface Layouts {
    openings(under: string[]): number;
    islands(under: string[]): number;
  }

  interface Referee {
    /** ZiNi is always null: only the server works it out. */
    details(game: PracticeGame): Pick<Wire.Result, "zini" | "openings" | "islands" | keyof Split>;
  }
}
