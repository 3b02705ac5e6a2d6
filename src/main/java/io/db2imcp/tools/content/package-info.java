/** What an endpoint serves beside tools: resources, prompts, completions and instructions. */
@NullMarked
package io.db2imcp.tools.content;

import org.jspecify.annotations.NullMarked;
