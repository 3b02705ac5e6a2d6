package io.db2imcp.tools.intercept;

import io.db2imcp.tools.Call;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Monitors, audits and rate-limits a method whose first parameter is the {@link Call}. There is one
 * binding for the three, so that no method can have one without the others.
 */
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Intercepted {}
