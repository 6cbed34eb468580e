// Opens the command palette from anywhere. The app draws it.

export const palette: { open: boolean } = $state({ open: false });
