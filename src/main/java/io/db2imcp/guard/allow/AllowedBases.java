package io.db2imcp.guard.allow;

import io.db2imcp.access.Grant;
import io.db2imcp.access.Rights;
import io.db2imcp.catalog.dependency.Base;
import io.db2imcp.catalog.dependency.Dependencies;
import io.db2imcp.guard.allow.IbmNames.Effect;
import io.db2imcp.guard.statement.Findings.Rule;
import io.db2imcp.guard.statement.FindingsLog;
import io.db2imcp.guard.statement.ObjectName;
import java.util.Set;

/**
 * Judges what lies under the tables, functions and variables that a statement names. Such an object
 * grants the site's tables that it reads, unless a role denies one. It does not grant IBM's views
 * and services, which can describe any table. No message names what lies underneath.
 */
public record AllowedBases(
    Dependencies dependencies,
    Rights rights,
    AllowedLibraries libraries,
    AllowedServices services,
    FindingsLog log) {

  public void check(String subject, Base object) {
    if (!rights.mayHideAnything()) {
      return;
    }
    Grant grant = rights.grant();
    boolean denies = !grant.denied().isEmpty();
    Set<Base> all =
        dependencies.closure(object, table -> denies && dependencies.couldHoldHistory(table));
    if (Dependencies.tablesAmong(all).anyMatch(grant::denies)) {
      log.violation(Rule.ALLOWLIST, Rights.notGranted(subject + " is built on a table that"));
    } else if (denies && all.contains(new Base.Unknown())) {
      log.violation(Rule.ALLOWLIST, subject + " " + Base.Unknown.REFUSAL);
    } else if (grant.mayHideTables()
        && !(object instanceof Base.OfTable)
        && grant.roles().stream().noneMatch(role -> role.grants(object, dependencies))) {
      log.violation(Rule.ALLOWLIST, Rights.notGranted(subject + " reads a table that"));
    } else if (!services.isByOperator()) {
      all.forEach(base -> checkService(subject, object, base));
    }
  }

  private void checkService(String subject, Base object, Base base) {
    String through = subject + " uses one of IBM's views or services, which";
    if (base instanceof Base.OfTable view && !base.equals(object)) {
      ObjectName name = new ObjectName(view.library().name(), view.name());
      Effect effect = IbmNames.ofTable(name);
      if (isJudged(effect) && !isListed(object) && !services.isListed(name)) {
        if (libraries.allows(name)) {
          services.permits(through, name, effect, log);
        } else {
          libraries.refuse(through, log);
        }
      }
    } else if (base instanceof Base.OfRoutine routine) {
      ObjectName name =
          IbmNames.serviceBehind(new ObjectName(routine.library().name(), routine.name()))
              .orElse(null);
      Effect effect = name == null ? Effect.READS : IbmNames.service(name).orElseThrow();
      if (name != null && isJudged(effect) && !isListed(object)) {
        services.permits(base.equals(object) ? subject : through, name, effect, log);
      }
    }
  }

  /** What a site's own object does, such as to call a web service, is its author's decision. */
  private static boolean isJudged(Effect effect) {
    return effect != Effect.READS && !effect.leavesDb2();
  }

  private boolean isListed(Base object) {
    return object instanceof Base.Named named && services.isListed(named.library(), named.name());
  }
}
