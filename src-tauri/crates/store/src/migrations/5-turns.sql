-- Each turn has a row. A sub-agent works within its parent's turn, so its thread has none.

CREATE TABLE turns (
    thread_id   TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
    position    INTEGER NOT NULL,  -- of the user's message, or of the notice that the agent woke by itself
    prompted    INTEGER NOT NULL,  -- 0 if the agent woke by itself
    started_at  INTEGER,           -- NULL if Sightline didn't see the turn, or didn't yet record times
    ended_at    INTEGER,           -- NULL in those cases too, and while the turn runs
    outcome     TEXT,              -- finished, stopped, failed or interrupted; NULL while the turn runs
    undo_record INTEGER,           -- the id of its record in undo.db; NULL if it listed no changes
    session     TEXT,              -- the agent's own id; NULL if that isn't known
    sent_context TEXT,             -- JSON: StoredSentContext, as it stood before the turn; NULL if that isn't known
    PRIMARY KEY (thread_id, position)
) STRICT, WITHOUT ROWID;

-- Earlier formats kept only entries. A turn is the run of entries from one start to the next.
WITH marks AS MATERIALIZED (
    SELECT thread_id, position,
           body ->> 'type' AS type,
           body ->> 'notice' AS notice,
           body ->> '$.problem.code' AS code,
           body ->> 'turn' AS undo_record,
           -- The failure of a message that never got through belongs to no turn.
           body ->> 'returned' IS 1 OR body ->> 'requeued' IS 1 AS undelivered
    FROM entries
    WHERE iif(json_valid(body), body ->> 'type', NULL) IN ('user', 'notice', 'failure', 'changes')
), placed AS (
    SELECT *,
           max(iif(type = 'user' OR notice = 'unprompted', position, NULL))
               OVER (PARTITION BY thread_id ORDER BY position) AS start,
           max(iif(type = 'user' OR notice = 'unprompted', position, NULL))
               OVER (PARTITION BY thread_id) AS last_start,
           max(iif(notice = 'forgotten', position, -1)) OVER (PARTITION BY thread_id) AS forgotten_at
    FROM marks WHERE NOT undelivered
)
INSERT INTO turns (thread_id, position, prompted, outcome, undo_record, session)
SELECT thread_id, start, max(type = 'user'),
       CASE
           WHEN max(type = 'failure' AND code = 'interrupted') THEN 'interrupted'
           WHEN max(type = 'failure') THEN 'failed'
           WHEN max(notice = 'stopped') THEN 'stopped'
           -- The app was killed during this turn. Its next start ends the turn.
           WHEN start = last_start AND activity NOT IN ('"idle"', '"failed"') THEN NULL
           ELSE 'finished'
       END,
       max(iif(type = 'changes' AND typeof(undo_record) = 'integer', undo_record, NULL)),
       -- A thread's row names only its latest session, which began after the agent last forgot.
       iif(start > forgotten_at AND json_valid(session), session ->> 'id', NULL)
FROM placed JOIN threads ON threads.id = thread_id
WHERE start NOT NULL AND parent_id IS NULL
GROUP BY thread_id, start;
