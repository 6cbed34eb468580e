// Asks the user something in a dialog, from anywhere. `QuestionHost` draws it.

export interface Question {
  title: string;
  text?: string;
  /** An address or a path, shown exactly. */
  detail?: string;
  /** The label of the button that says yes. */
  yes: string;
  danger?: boolean;
}

export const asking: { current: (Question & { answer: (yes: boolean) => void }) | null } = $state({
  current: null,
});

export function ask(question: Question): Promise<boolean> {
  asking.current?.answer(false);
  return new Promise((resolve) => {
    const answer = (yes: boolean): void => {
      asking.current = null;
      resolve(yes);
    };
    asking.current = { ...question, answer };
  });
}
