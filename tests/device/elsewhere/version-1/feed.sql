BEGIN TRANSACTION;
CREATE TABLE entries (
    cursor INTEGER PRIMARY KEY,
    master INTEGER NOT NULL,
    id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    throw TEXT NOT NULL
);
INSERT INTO "entries" VALUES(4184968000000001,1,2,'thrown','{"id":2,"evening":1,"at":"2026-12-31T19:37:31+00:00","source":"camera","who":null,"name":"Ana","why":"for 1 skull","request":1,"secret":false,"sure":true,"counts":{"skull":1,"shield":1,"special":0},"words":"1 ☠️ 1 🔰 0 ❗","dice":[{"face":"skull","name":"skull","mark":"skull","status":"sure","spot":{"x":100,"y":94,"size":40,"doubt":null,"doubt_code":null,"colour":null},"side":null,"side_sure":true,"shape":null},{"face":"shield","name":"shield","mark":"shield","status":"sure","spot":{"x":180,"y":94,"size":40,"doubt":null,"doubt_code":null,"colour":null},"side":null,"side_sure":true,"shape":null}],"picture":{"url":"/pictures/000000001-570d8148.jpg","width":280,"height":187,"leftovers":[]},"outcome":{"request":1,"title":"Ana needs 1 skull","result":"success","verdict":"Ana succeeds","amount":0,"working":["1 ☠️ against 1 needed"],"notes":[],"throws":[2],"secret":false,"tells_stats":false,"headline":[],"tone":""},"sides":[],"told":[],"total":null,"summed":false,"joins":null,"round":0,"order":[],"campaign":"First campaign"}');
INSERT INTO "entries" VALUES(4184968000000002,0,2,'thrown','{"id":2,"evening":1,"at":"2026-12-31T19:37:31+00:00","source":"camera","who":null,"name":"Ana","why":"for 1 skull","request":1,"secret":false,"sure":true,"counts":{"skull":1,"shield":1,"special":0},"words":"1 ☠️ 1 🔰 0 ❗","dice":[{"face":"skull","name":"skull","mark":"skull","status":"sure","spot":{"x":100,"y":94,"size":40,"doubt":null,"doubt_code":null,"colour":null},"side":null,"side_sure":true,"shape":null},{"face":"shield","name":"shield","mark":"shield","status":"sure","spot":{"x":180,"y":94,"size":40,"doubt":null,"doubt_code":null,"colour":null},"side":null,"side_sure":true,"shape":null}],"picture":{"url":"/pictures/000000001-570d8148.jpg","width":280,"height":187,"leftovers":[]},"outcome":{"request":1,"title":"Ana needs 1 skull","result":"success","verdict":"Ana succeeds","amount":0,"working":["1 ☠️ against 1 needed"],"notes":[],"throws":[2],"secret":false,"tells_stats":false,"headline":[],"tone":""},"sides":[],"told":[],"total":null,"summed":false,"joins":null,"round":0,"order":[],"campaign":""}');
CREATE TABLE feed (first INTEGER NOT NULL, evening INTEGER NOT NULL);
INSERT INTO "feed" VALUES(4184968000000000,1);
CREATE INDEX entries_by_throw ON entries (master, id);
COMMIT;
PRAGMA user_version = 1;
