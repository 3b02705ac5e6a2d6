/** What a change leaves behind: journal entries with record images, and temporal history. */
@NullMarked
package io.db2imcp.demo.journal;

import org.jspecify.annotations.NullMarked;
