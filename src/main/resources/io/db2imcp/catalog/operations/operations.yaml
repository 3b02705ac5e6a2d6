# The tools of the operations toolset. PackTool and PackStatement explain the keys.
# Give each of IBM's services a correlation name of one letter, and qualify its columns with it: that
# is how the audit trail learns them, and how a column under "quoting" is left out.

- name: system_health
  title: System Health
  description: >-
    Tells how the IBM i is doing now: CPU, storage and the number of jobs, the inquiries that wait
    for the operator's reply, the jobs that wait on a message or a lock, and the PTF groups.
  arguments: {}
  notes:
    - MSGW is normal for a job whose work is to watch a message queue.
  statements:
    - subject: CPU and storage
      needs: It needs IBM i 7.5, or a current Db2 group PTF on 7.3 or 7.4.
      sql: |
        SELECT 'system' AS AREA, V.ITEM, V.AMOUNT, V.DETAIL
        FROM QSYS2.SYSTEM_STATUS_INFO_BASIC S, LATERAL (VALUES
          (1, 'CPU used, percent', CAST(CASE WHEN S.ELAPSED_TIME > 0 THEN S.ELAPSED_CPU_USED END AS DECIMAL(21, 2)),
            'The average of the last ' CONCAT VARCHAR(S.ELAPSED_TIME) CONCAT ' seconds'),
          (2, 'System ASP used, percent', CAST(S.SYSTEM_ASP_USED AS DECIMAL(21, 2)),
            'Of ' CONCAT VARCHAR(S.SYSTEM_ASP_STORAGE) CONCAT ' MB'),
          (3, 'Temporary storage, MB', CAST(S.CURRENT_TEMPORARY_STORAGE AS DECIMAL(21, 2)), ''),
          (4, 'Active jobs', CAST(S.ACTIVE_JOBS_IN_SYSTEM AS DECIMAL(21, 2)), ''),
          (5, 'Jobs in the system', CAST(S.TOTAL_JOBS_IN_SYSTEM AS DECIMAL(21, 2)),
            'Of at most ' CONCAT VARCHAR(S.MAXIMUM_JOBS_IN_SYSTEM))) V (PLACE, ITEM, AMOUNT, DETAIL)
        ORDER BY V.PLACE
    - subject: The open inquiries
      needs: The profile needs *USE authority to QSYSOPR, and 7.3 and 7.4 need a current Db2 group PTF.
      when_empty: No inquiry in QSYSOPR waits for a reply.
      quoting: [M.MESSAGE_TEXT]
      sql: |
        SELECT 'open inquiry' AS AREA, M.FROM_JOB AS ITEM, M.MESSAGE_ID AS STATUS,
          M.MESSAGE_TIMESTAMP AS SINCE, M.MESSAGE_TEXT AS DETAIL
        FROM TABLE(QSYS2.MESSAGE_QUEUE_INFO(
          QUEUE_LIBRARY => 'QSYS', QUEUE_NAME => 'QSYSOPR', MESSAGE_FILTER => 'INQUIRY')) M
        WHERE M.MESSAGE_TYPE = 'INQUIRY'
        ORDER BY M.MESSAGE_TIMESTAMP DESC
    - subject: The waiting jobs
      when_empty: No job waits on a message or a lock.
      sql: |
        SELECT 'waiting job' AS AREA, J.JOB_NAME AS ITEM, J.JOB_STATUS AS STATUS,
          'User ' CONCAT J.AUTHORIZATION_NAME AS DETAIL
        FROM TABLE(QSYS2.ACTIVE_JOB_INFO()) J
        WHERE J.JOB_STATUS IN ('MSGW', 'LCKW')
        ORDER BY J.JOB_STATUS, J.JOB_NAME
    # The view keeps a row for each level that was ever installed.
    - subject: The PTF groups
      needs: The profile needs *USE authority to the command WRKPTFGRP.
      when_empty: The system showed no PTF group. The profile may lack *USE authority to WRKPTFGRP.
      sql: |
        SELECT 'PTF group' AS AREA, ITEM, STATUS, AMOUNT, DETAIL FROM (
          SELECT G.PTF_GROUP_NAME AS ITEM, G.PTF_GROUP_STATUS AS STATUS, G.PTF_GROUP_LEVEL AS AMOUNT,
            G.PTF_GROUP_DESCRIPTION AS DETAIL,
            ROW_NUMBER() OVER (
              PARTITION BY G.PTF_GROUP_NAME, G.PTF_GROUP_STATUS ORDER BY G.PTF_GROUP_LEVEL DESC) AS PLACE
          FROM QSYS2.GROUP_PTF_INFO G) LEVELS
        WHERE PLACE = 1
        ORDER BY ITEM, AMOUNT DESC

- name: active_jobs
  title: Active Jobs
  description: >-
    Lists the active jobs, as WRKACTJOB does, with their user, status, CPU time and temporary storage.
    Jobs that wait on a message or a lock come first, and then those that have used the most.
  arguments:
    subsystem: {type: string, pattern: '^[^\s,]{1,10}$', description: 'One subsystem, such as QBATCH.'}
    user: {type: string, pattern: '^[^\s,]{1,10}$', description: The profile that the job now runs under.}
    job_name:
      type: string
      pattern: '^[^\s,/]{1,10}$'
      description: The name without its number and user, such as QZDASOINIT, or its start, such as NIGHT*.
    status: {type: string, pattern: '^[A-Za-z]{1,4}$', description: 'Such as RUN, MSGW or LCKW.'}
    order_by: {type: string, enum: [cpu_time, temporary_storage], default: cpu_time, description: What counts as most.}
    with_sql:
      type: boolean
      default: false
      description: Add the first 1,000 characters of each job's current or last SQL. It is slow without a filter.
    limit: &limit {type: integer, minimum: 1, description: The most rows to return. The server has a default and a cap.}
  notes:
    - cpu_time_ms counts from the start of a job, so a high figure does not mean that the job is busy now.
    - The SQL of other users' jobs shows only if the server's profile has QIBM_DB_SYSMON.
  statements:
    - subject: The jobs
      when_empty: No active job matches.
      # FUNCTION names a program without its library, or the file whose index is being built.
      quoting: [J.FUNCTION, J.SQL_STATEMENT_TEXT]
      sql: |
        SELECT J.JOB_NAME AS JOB, J.AUTHORIZATION_NAME AS USER_PROFILE, J.SUBSYSTEM, J.JOB_TYPE,
          J.JOB_STATUS AS STATUS, J.FUNCTION_TYPE, J.FUNCTION AS FUNCTION_NAME, J.CPU_TIME AS CPU_TIME_MS,
          J.TEMPORARY_STORAGE AS TEMPORARY_STORAGE_MB, J.SQL_STATEMENT_STATUS AS SQL_STATUS,
          SUBSTR(CAST(J.SQL_STATEMENT_TEXT AS VARCHAR(10000)), 1, 1000) AS SQL_TEXT
        FROM TABLE(QSYS2.ACTIVE_JOB_INFO(
          SUBSYSTEM_LIST_FILTER => CAST(:subsystem AS VARCHAR(10)),
          JOB_NAME_FILTER => CAST(:job_name AS VARCHAR(10)),
          CURRENT_USER_LIST_FILTER => CAST(:user AS VARCHAR(10)),
          DETAILED_INFO => CASE WHEN CAST(:with_sql AS INTEGER) = 1 THEN 'ALL' ELSE 'NONE' END)) J
        WHERE CAST(:status AS VARCHAR(4)) IN ('', J.JOB_STATUS)
        ORDER BY CASE WHEN J.JOB_STATUS IN ('MSGW', 'LCKW') THEN 0 ELSE 1 END,
          COALESCE(CASE WHEN CAST(:order_by AS VARCHAR(20)) = 'CPU_TIME' THEN J.CPU_TIME ELSE J.TEMPORARY_STORAGE END, 0) DESC,
          J.JOB_NAME

- name: job_log
  title: Job Log
  description: >-
    Gives the messages in a job's log, the newest first. Take the job's full name from active_jobs,
    system_health or who_locks.
  arguments:
    job:
      type: string
      pattern: '^[0-9]{6}/[^\s/]{1,10}/[^\s/]{1,10}$'
      description: The job as number/user/name, such as 205311/BATCH/INVDAY.
    min_severity: {type: integer, minimum: 0, maximum: 99, default: 0, description: Leave out less severe messages.}
    before:
      type: integer
      minimum: 1
      maximum: 2147483647
      default: 2147483647
      description: Give only messages before this position, to read further back.
    limit: *limit
  required: [job]
  trial: {job: '*'}
  statements:
    - subject: The job log
      needs: >-
        The job must still be in the system. For another user's job, the profile needs *JOBCTL, and for
        that of a user with *ALLOBJ, the function QIBM_ACCESS_ALLOBJ_JOBLOG.
      when_empty: The log holds no such message. The log of a job that has ended is usually a spooled file.
      quoting: [L.MESSAGE_TEXT, L.MESSAGE_SECOND_LEVEL_TEXT]
      programs: [FROM_PROGRAM, TO_PROGRAM]
      sql: |
        SELECT L.ORDINAL_POSITION AS "POSITION", L.MESSAGE_TIMESTAMP AS SENT, L.MESSAGE_ID, L.MESSAGE_TYPE,
          L.SEVERITY, RTRIM(L.FROM_LIBRARY) CONCAT '/' CONCAT L.FROM_PROGRAM AS FROM_PROGRAM,
          RTRIM(L.TO_LIBRARY) CONCAT '/' CONCAT L.TO_PROGRAM AS TO_PROGRAM, L.MESSAGE_TEXT,
          CASE WHEN L.SEVERITY >= 30 THEN L.MESSAGE_SECOND_LEVEL_TEXT END AS HELP_TEXT
        FROM TABLE(QSYS2.JOBLOG_INFO(CAST(:job AS VARCHAR(28)))) L
        WHERE COALESCE(L.SEVERITY, 0) >= CAST(:min_severity AS INTEGER)
          AND L.ORDINAL_POSITION < CAST(:before AS INTEGER)
        ORDER BY L.ORDINAL_POSITION DESC

- name: who_locks
  title: Who Locks
  description: >-
    Lists the jobs that hold or wait for a lock on a table or on its rows, with each job's user and
    status. Those that wait come first.
  takes_table: true
  arguments:
    limit: *limit
  notes:
    - A shared lock of a QZDASOINIT or QZDASSINIT job can be this server's own, from an earlier query.
    - The system may show no locks, and no error, if the server's profile lacks *USE authority to the file.
  statements:
    - subject: The locks on rows
      needs: &read The profile needs *USE authority to the file and its library.
      when_empty: The system showed no lock on a row.
      quoting: [R.RELATIVE_RECORD_NUMBER]
      sql: |
        SELECT 'row' AS LOCK_ON, R.SYSTEM_TABLE_MEMBER AS "MEMBER", R.RELATIVE_RECORD_NUMBER AS "RRN",
          R.LOCK_STATE, R.LOCK_STATUS, R.JOB_NAME AS JOB, J.AUTHORIZATION_NAME AS USER_PROFILE, J.JOB_STATUS
        FROM QSYS2.RECORD_LOCK_INFO R LEFT JOIN TABLE(QSYS2.ACTIVE_JOB_INFO()) J ON J.JOB_NAME = R.JOB_NAME
        WHERE R.SYSTEM_TABLE_SCHEMA = CAST(:library AS VARCHAR(10)) AND R.SYSTEM_TABLE_NAME = CAST(:file AS VARCHAR(10))
        ORDER BY CASE WHEN R.LOCK_STATUS = 'HELD' THEN 1 ELSE 0 END, "RRN", JOB
    - subject: The locks on the file
      needs: *read
      when_empty: The system showed no lock on the file.
      sql: |
        SELECT LOCK_ON, "MEMBER", LOCK_STATE, LOCK_STATUS, JOB, J.AUTHORIZATION_NAME AS USER_PROFILE, J.JOB_STATUS
        FROM (
          SELECT DISTINCT CASE WHEN O.SYSTEM_TABLE_MEMBER IS NULL THEN 'file' ELSE 'member' END AS LOCK_ON,
            O.SYSTEM_TABLE_MEMBER AS "MEMBER", O.LOCK_STATE, O.LOCK_STATUS, O.JOB_NAME AS JOB
          FROM QSYS2.OBJECT_LOCK_INFO O
          WHERE O.SYSTEM_OBJECT_SCHEMA = CAST(:library AS VARCHAR(10))
            AND O.SYSTEM_OBJECT_NAME = CAST(:file AS VARCHAR(10)) AND O.OBJECT_TYPE = '*FILE') HELD_LOCKS
          LEFT JOIN TABLE(QSYS2.ACTIVE_JOB_INFO()) J ON J.JOB_NAME = JOB
        ORDER BY CASE WHEN LOCK_STATUS = 'HELD' THEN 1 ELSE 0 END, JOB, LOCK_ON, "MEMBER", LOCK_STATE

- name: who_can_access
  title: Who Can Access
  description: >-
    Lists the IBM i authorities to a table and to its library, with those from authorization lists,
    the members of the groups that have any, and the profiles with *ALLOBJ. It tells of user profiles,
    not of this server's roles.
  takes_table: true
  arguments:
    limit: *limit
  notes:
    - A user needs authority to both the library and the file. The user's own entry counts first, then those of the groups, and *PUBLIC only if there is neither.
    - Adopted authority, row and column access control, exit programs, and the authorities to views and logical files are not shown.
    - An authorization list can have entries that the system shows only to a profile with *AUTLMGT or QIBM_DB_SECADM.
    - Groups and *ALLOBJ are shown only for the user profiles that the server's profile may read.
  statements:
    # Without the authority to see all entries, the views give only the caller's own, and no error.
    # The two rows of VALUES make a group even of an object that shows no entry at all.
    - subject: The check for missing authorities
      sql: |
        SELECT 'The authorities to the ' CONCAT CASE WHEN P.OBJECT_TYPE = '*LIB' THEN 'library' ELSE 'file' END
          CONCAT ' may be incomplete: the system showed only a single entry, or none for the owner.'
          CONCAT ' To see all, the profile needs *OBJMGT authority or the function QIBM_DB_SECADM.' AS WARNING
        FROM (
          SELECT F.OBJECT_TYPE, F.AUTHORIZATION_NAME, F.OWNER FROM QSYS2.OBJECT_PRIVILEGES F
          WHERE F.SYSTEM_OBJECT_SCHEMA = CAST(:library AS VARCHAR(10))
            AND F.SYSTEM_OBJECT_NAME = CAST(:file AS VARCHAR(10)) AND F.OBJECT_TYPE = '*FILE'
          UNION ALL
          SELECT L.OBJECT_TYPE, L.AUTHORIZATION_NAME, L.OWNER FROM QSYS2.OBJECT_PRIVILEGES L
          WHERE L.SYSTEM_OBJECT_SCHEMA = 'QSYS'
            AND L.SYSTEM_OBJECT_NAME = CAST(:library AS VARCHAR(10)) AND L.OBJECT_TYPE = '*LIB'
          UNION ALL VALUES ('*FILE', '', '-'), ('*LIB', '', '-')) P (OBJECT_TYPE, AUTHORIZATION_NAME, OWNER)
        GROUP BY P.OBJECT_TYPE
        HAVING COUNT(*) < 3 OR MAX(CASE WHEN P.AUTHORIZATION_NAME = P.OWNER THEN 1 ELSE 0 END) = 0
    - subject: The authorities
      sql: |
        WITH OWN AS (
          SELECT 'file' AS TARGET, F.AUTHORIZATION_NAME, F.OBJECT_AUTHORITY, F.OWNER, F.AUTHORIZATION_LIST,
            F.DATA_READ, F.DATA_ADD, F.DATA_UPDATE, F.DATA_DELETE
          FROM QSYS2.OBJECT_PRIVILEGES F
          WHERE F.SYSTEM_OBJECT_SCHEMA = CAST(:library AS VARCHAR(10))
            AND F.SYSTEM_OBJECT_NAME = CAST(:file AS VARCHAR(10)) AND F.OBJECT_TYPE = '*FILE'
          UNION ALL
          SELECT 'library' AS TARGET, L.AUTHORIZATION_NAME, L.OBJECT_AUTHORITY, L.OWNER, L.AUTHORIZATION_LIST,
            L.DATA_READ, L.DATA_ADD, L.DATA_UPDATE, L.DATA_DELETE
          FROM QSYS2.OBJECT_PRIVILEGES L
          WHERE L.SYSTEM_OBJECT_SCHEMA = 'QSYS'
            AND L.SYSTEM_OBJECT_NAME = CAST(:library AS VARCHAR(10)) AND L.OBJECT_TYPE = '*LIB'),
        ENTRIES AS (
          SELECT TARGET, AUTHORIZATION_NAME, OBJECT_AUTHORITY,
            CASE WHEN AUTHORIZATION_NAME = OWNER THEN 'owner' ELSE 'own entry' END AS "SOURCE",
            DATA_READ, DATA_ADD, DATA_UPDATE, DATA_DELETE
          FROM OWN
          UNION ALL
          SELECT LISTS.TARGET, A.AUTHORIZATION_NAME, A.OBJECT_AUTHORITY, 'list ' CONCAT A.AUTHORIZATION_LIST AS "SOURCE",
            A.DATA_READ, A.DATA_ADD, A.DATA_UPDATE, A.DATA_DELETE
          FROM (
            SELECT TARGET, AUTHORIZATION_LIST, MAX(CASE WHEN OBJECT_AUTHORITY = '*AUTL' THEN 1 ELSE 0 END) AS FOR_PUBLIC
            FROM OWN GROUP BY TARGET, AUTHORIZATION_LIST) LISTS
            JOIN QSYS2.AUTHORIZATION_LIST_USER_INFO A ON A.AUTHORIZATION_LIST = LISTS.AUTHORIZATION_LIST
          WHERE A.AUTHORIZATION_NAME <> '*PUBLIC' OR LISTS.FOR_PUBLIC = 1)
        SELECT TARGET AS AUTHORITY_TO, AUTHORIZATION_NAME AS USER_PROFILE, OBJECT_AUTHORITY AS AUTHORITY, "SOURCE",
          CASE WHEN TARGET = 'file' AND OBJECT_AUTHORITY <> '*AUTL' THEN
            CASE WHEN DATA_READ = 'YES' THEN 'read ' ELSE '' END
            CONCAT CASE WHEN DATA_ADD = 'YES' THEN 'add ' ELSE '' END
            CONCAT CASE WHEN DATA_UPDATE = 'YES' THEN 'update ' ELSE '' END
            CONCAT CASE WHEN DATA_DELETE = 'YES' THEN 'delete' ELSE '' END END AS DATA_RIGHTS,
          GROUP_MEMBERS, GROUP_SIZE
        FROM ENTRIES LEFT JOIN (
          SELECT GROUP_NAME, COUNT(*) AS GROUP_SIZE,
            LISTAGG(CASE WHEN PLACE <= 50 THEN "MEMBER" END, ' ') WITHIN GROUP (ORDER BY "MEMBER") AS GROUP_MEMBERS
          FROM (
            SELECT G.GROUP_PROFILE_NAME AS GROUP_NAME, RTRIM(G.USER_PROFILE_NAME) AS "MEMBER",
              ROW_NUMBER() OVER (PARTITION BY G.GROUP_PROFILE_NAME ORDER BY G.USER_PROFILE_NAME) AS PLACE
            FROM QSYS2.GROUP_PROFILE_ENTRIES G) NUMBERED
          GROUP BY GROUP_NAME) MEMBERS ON GROUP_NAME = AUTHORIZATION_NAME
        ORDER BY AUTHORITY_TO, USER_PROFILE, "SOURCE"
    - subject: The profiles with *ALLOBJ
      sql: |
        SELECT 'everything' AS AUTHORITY_TO, U.AUTHORIZATION_NAME AS USER_PROFILE, '*ALL' AS AUTHORITY,
          '*ALLOBJ' AS "SOURCE"
        FROM QSYS2.USER_INFO U WHERE U.SPECIAL_AUTHORITIES LIKE '%*ALLOBJ%'
        UNION ALL
        SELECT 'everything' AS AUTHORITY_TO, G.USER_PROFILE_NAME AS USER_PROFILE, '*ALL' AS AUTHORITY,
          '*ALLOBJ of group ' CONCAT G.GROUP_PROFILE_NAME AS "SOURCE"
        FROM QSYS2.GROUP_PROFILE_ENTRIES G JOIN QSYS2.USER_INFO U ON U.AUTHORIZATION_NAME = G.GROUP_PROFILE_NAME
        WHERE U.SPECIAL_AUTHORITIES LIKE '%*ALLOBJ%'
        ORDER BY USER_PROFILE, "SOURCE"
