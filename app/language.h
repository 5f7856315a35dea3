#pragma once

/* Makes the program speak the user's language. Call it first. */
void language_set_up (void);
