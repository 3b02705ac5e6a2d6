package io.db2imcp.web.signin;

import java.util.List;

/**
 * A registered client. Sealed, this is its {@code client_id}, so nothing is stored.
 *
 * @param id a short name for the audit trail and the tokens
 * @param name in the client's own words
 * @param confidential whether it must show its secret
 * @param refreshes whether it is given refresh tokens
 */
record OAuthClient(
    String id, String name, List<String> redirects, boolean confidential, boolean refreshes) {}
