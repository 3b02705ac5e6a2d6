/** The public keys of the company's identity provider: where they are, and keeping them fresh. */
@NullMarked
package io.db2imcp.access.issuer;

import org.jspecify.annotations.NullMarked;
