// Asks the user something in a dialog, from anywhere. `PromptHost` draws it.

export interface Prompt {
  title: string;
  text?: string;
  /** An address or a path, shown exactly. */
  detail?: string;
  /** The label of the button that says yes. */
  yes: string;
  /** The label of a third button. */
  other?: string;
  danger?: boolean;
  /** Whether the dialog only informs, and so has no Cancel button. */
  infoOnly?: boolean;
  /** A text field. If `submit` rejects, the dialog stays open and shows the error. */
  input?: {
    initial: string;
    /** Whether all of `initial` is selected. Otherwise it is a file's name, whose extension isn't. */
    selectAll?: boolean;
    /** The label of a secret, such as an API key. Giving this masks what is typed. */
    secretLabel?: string;
    submit: (value: string) => Promise<unknown>;
  };
}

type Answer = "yes" | "other" | null;

class PromptState {
  current: (Prompt & { answer: (answer: Answer) => void }) | null = $state.raw(null);
}

export const prompts = new PromptState();

/** Opens a dialog, cancelling any that is open. Resolves to null if the user cancels. */
export function ask(prompt: Prompt): Promise<Answer> {
  prompts.current?.answer(null);
  return new Promise((resolve) => {
    const answer = (answer: Answer): void => {
      prompts.current = null;
      resolve(answer);
    };
    prompts.current = { ...prompt, answer };
  });
}
