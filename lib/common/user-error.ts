/** A problem the user can fix. Its message names the cause and the fix, and is all they see. */
export class UserError extends Error {}
