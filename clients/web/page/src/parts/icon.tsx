// Strokes on a 24 by 24 square.
const outlines = {
  first: "M7 6v12M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  next: "M9 6l7 6-7 6",
  last: "M17 6v12M6 6l7 6-7 6",
  hint: "M9.5 20h5M9.5 16.5c0-3-3.5-3.5-3.5-7.5a6 6 0 0 1 12 0c0 4-3.5 4.5-3.5 7.5z",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h4",
  resign: "M6 21V4h12l-3 4.5 3 4.5H6",
  save: "M7 4h10v16l-5-4-5 4z",
  discard: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  theme: "M12 4a8 8 0 0 0 0 16 8 8 0 0 0 0-16v16M15 5v14M17.5 7v10",
  upload: "M12 15V4M7.5 8.5L12 4l4.5 4.5M4 15v5h16v-5",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
};

export type IconName = keyof typeof outlines;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={outlines[name]} />
    </svg>
  );
}

interface Props {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  /** Shows the label beneath the icon. */
  captioned?: boolean;
  /** Each click counts, however quick. */
  repeatable?: boolean;
}

/** Disabled, it keeps the keyboard's focus, which a plain disabled button would lose. */
export function IconButton({ icon, label, onClick, disabled, captioned, repeatable }: Props) {
  return (
    <button
      class="quiet"
      aria-label={label}
      title={captioned ? undefined : label}
      aria-disabled={disabled}
      data-repeatable={repeatable}
      onClick={() => disabled || onClick()}
    >
      <Icon name={icon} />
      {captioned && label}
    </button>
  );
}
