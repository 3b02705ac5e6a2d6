package io.db2imcp.access;

import io.db2imcp.business.Business;
import java.util.Optional;

/** What the operator's files said at one moment. A call works with one such set throughout. */
public record Definitions(Business business, Optional<Policy> policy) {
  public static final Definitions NONE = new Definitions(Business.NONE, Optional.empty());

  public Grant grantOf(Caller caller) {
    Grant grant = policy.map(roles -> roles.grantOf(caller)).orElse(Grant.NO_POLICY);
    return caller.signIn() == null ? grant : grant.tiedTo(caller.signIn().system());
  }

  /** The set in force, which a reload replaces. */
  public interface Current {
    Definitions get();
  }

  /** A start-up check that lives above the loader, and that a reload must pass too. */
  public interface Check {
    /**
     * @throws io.db2imcp.config.source.SettingException if the set must not come into force
     */
    void check(Definitions candidate);
  }
}
