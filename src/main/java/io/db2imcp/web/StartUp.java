package io.db2imcp.web;

import io.db2imcp.access.Definitions;
import io.db2imcp.audit.AuditLog;
import io.db2imcp.config.Settings;
import io.db2imcp.config.source.SettingException;
import io.db2imcp.export.Exports;
import io.db2imcp.query.PolicyMonitor;
import io.db2imcp.systems.Systems;
import io.db2imcp.tools.registry.ToolRegistry;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.AfterDeploymentValidation;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Extension;
import java.util.logging.Logger;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Creates everything that checks a setting, so that a bad one fails the deployment, not a call. */
public class StartUp implements Extension {
  private static final Logger LOG = Logger.getLogger(StartUp.class.getName());

  void check(@Observes AfterDeploymentValidation deployment, BeanManager manager) {
    Instance<Object> beans = manager.createInstance();
    try {
      beans.select(Settings.class).get().ignoredSettingsWarning().ifPresent(LOG::warning);
      beans.select(AuditLog.class).get();
      beans.select(Exports.class).get();
      beans.select(Systems.class).get().all();
      beans.select(PasswordSignIn.class).get();
      beans.select(PolicyMonitor.class).get();
      beans
          .select(ToolRegistry.class)
          .get()
          .check(beans.select(Definitions.Current.class).get().get());
    } catch (RuntimeException e) {
      // Without the container's wrappers, whose messages hide which setting it is.
      SettingException setting = ExceptionUtils.throwableOfType(e, SettingException.class);
      deployment.addDeploymentProblem(setting == null ? e : setting);
    }
  }
}
