package io.db2imcp.access;

import java.util.Collections;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * The roles of the file that {@code DB2I_POLICY} names, in the order written.
 *
 * @param groupsClaim the claim that lists a caller's groups
 */
public record Policy(List<Role> roles, String groupsClaim) {

  Grant grantOf(Claims claims) {
    List<String> groups =
        claims.values(groupsClaim).stream()
            .filter(JsonNode::isString)
            .map(JsonNode::asString)
            .toList();
    return Grant.of(
        roles.stream().filter(role -> !Collections.disjoint(role.groups(), groups)).toList(),
        claims);
  }
}
