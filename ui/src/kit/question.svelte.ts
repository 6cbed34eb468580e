// Asks the user something in a dialog, from anywhere. `QuestionHost` draws it.

export interface Question {
  title: string;
  text?: string;
  /** An address or a path, shown exactly. */
  detail?: string;
  /** The label of the button that says yes. */
  yes: string;
  /** The label of a third button. */
  other?: string;
  danger?: boolean;
  /** It only tells, so there is nothing to cancel. */
  plain?: boolean;
  /** A name to type. If `submit` fails, the dialog stays and says why. */
  name?: {
    initial: string;
    /** It is no file's, so it has no ending to keep. */ whole?: boolean;
    /** It is a key and no name: this is its label, and it isn't shown. */
    secret?: string;
    submit: (name: string) => Promise<unknown>;
  };
}

type Answer = "yes" | "other" | null;

class Asking {
  current: (Question & { answer: (answer: Answer) => void }) | null = $state.raw(null);
}

export const asking = new Asking();

export function ask(question: Question): Promise<Answer> {
  asking.current?.answer(null);
  return new Promise((resolve) => {
    const answer = (answer: Answer): void => {
      asking.current = null;
      resolve(answer);
    };
    asking.current = { ...question, answer };
  });
}
