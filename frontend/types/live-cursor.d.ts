// A pointer that is drawn on a board.

declare namespace Mines {
  interface Board {
    /** Lays an element's tip at a point: 2.5, 3.5 is the middle of cell [2, 3]. */
    pointAt(element: HTMLElement, row: number, col: number): HTMLElement;
    sheet: HTMLElement;
    grid: HTMLElement;
    cellOf(target: EventTarget): Cell | null;
  }

  interface GameEvents {
    cursor: [cursor: Wire.PlayerCursor];
    watchers: [watchers: Wire.Watchers];
  }
}
