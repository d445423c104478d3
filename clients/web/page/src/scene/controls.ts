/** What a scene is drawn with, beside its own content. */
export interface Controls {
  /** Without it nothing can be picked. */
  onMove?: (move: string) => void;
  /** Told why a cell that was picked has no move, or "" if it has one that needs a further pick. */
  onRefusal?: (reason: string) => void;
  /** The board takes the arrow keys, also while it is the other side's move. */
  navigable?: boolean;
  /** A hint, or the best move in a review. */
  suggested?: string;
  /** In a review, the move that was played instead. */
  played?: string;
  /** In a review, a score to write on each move's cell. */
  notes?: Map<string, string>;
}
