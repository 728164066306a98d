openapi: 3.1.0
info:
  title: Detent
  version: "1"
  description: Later releases may add routes, fields and enum values, and take none away.
servers:
  - url: http://127.0.0.1:7417/api/v1
security:
  - token: []

paths:
  /status:
    get:
      summary: The daemon, and why any mouse cannot be heard
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /sign-in-codes:
    post:
      summary: Make a code that signs one browser in, at /#code=CODE, within five minutes
      responses:
        "201": { description: Made, content: { application/json: { schema: { $ref: "#/components/schemas/Code" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /session:
    post:
      summary: Trade a code for the token
      security: []
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Code" } } } }
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Session" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /live:
    get:
      summary: A WebSocket of LiveMessage. Ask for the subprotocols detent.v1 and bearer.TOKEN
      responses:
        "101": { description: Upgraded, content: { application/json: { schema: { $ref: "#/components/schemas/LiveMessage" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /settings:
    get:
      summary: The settings
      responses:
        "200": { $ref: "#/components/responses/Settings" }
        default: { $ref: "#/components/responses/Refusal" }
    patch:
      summary: Change some settings. A shorter period deletes older history at once
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Settings" } } } }
      responses:
        "200": { $ref: "#/components/responses/Settings" }
        default: { $ref: "#/components/responses/Refusal" }
  /settings/preview:
    post:
      summary: Say how much these settings would delete. Nothing changes
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Settings" } } } }
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Preview" } } } }
        default: { $ref: "#/components/responses/Refusal" }

  /test-notification:
    post:
      summary: Show a test notification. 503 if the desktop does not take it
      responses:
        "204": { description: Shown }
        default: { $ref: "#/components/responses/Refusal" }
  /tray:
    get:
      summary: Whether the desktop can show the tray's icon now
      responses:
        "200":
          description: OK
          content: { application/json: { schema: { $ref: "#/components/schemas/Tray" } } }
        default: { $ref: "#/components/responses/Refusal" }
  /quit:
    post:
      summary: Store everything and stop, as Quit in the tray does
      responses:
        "204": { description: The daemon is stopping }
        default: { $ref: "#/components/responses/Refusal" }
  /stored:
    get:
      summary: What the database holds
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Stored" } } } }
        default: { $ref: "#/components/responses/Refusal" }
    delete:
      summary: Erase all history, with the logs and the backups in the data folder. The settings stay
      responses:
        "204": { description: Erased }
        default: { $ref: "#/components/responses/Refusal" }
  /metrics:
    get:
      summary: Prometheus metrics. Also served at /metrics, outside /api/v1. The token in the file metrics-token reads this route and no other
      responses:
        "200": { description: OK, content: { text/plain: { schema: { type: string } } } }
        default: { $ref: "#/components/responses/Refusal" }

  /devices:
    get:
      summary: Every device that was ever seen
      responses:
        "200": { description: OK, content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Device" } } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /devices/{id}:
    parameters: [{ $ref: "#/components/parameters/id" }]
    get:
      summary: One device
      responses:
        "200": { $ref: "#/components/responses/Device" }
        default: { $ref: "#/components/responses/Refusal" }
    patch:
      summary: Rename, mute or ignore it, or give its warranty
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/DeviceChange" } } } }
      responses:
        "200": { $ref: "#/components/responses/Device" }
        default: { $ref: "#/components/responses/Refusal" }
    delete:
      summary: Forget it and its history. If it is plugged in, it returns as a new device
      responses:
        "204": { description: Forgotten }
        default: { $ref: "#/components/responses/Refusal" }
  /devices/{id}/merge:
    parameters: [{ $ref: "#/components/parameters/id" }]
    post:
      summary: Take over another entry's history and identities, and delete that entry
      requestBody:
        required: true
        content: { application/json: { schema: { type: object, required: [from], properties: { from: { type: integer } } } } }
      responses:
        "200": { $ref: "#/components/responses/Device" }
        default: { $ref: "#/components/responses/Refusal" }
  /devices/{id}/merge/{from}:
    parameters: [{ $ref: "#/components/parameters/id" }, { name: from, in: path, required: true, schema: { type: integer } }]
    get:
      summary: What this entry would be after taking over that one
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/MergePreview" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /devices/{id}/restore:
    parameters: [{ $ref: "#/components/parameters/id" }]
    post:
      summary: Bring a retired entry back, with its alerts and its repair
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [merge]
              properties: { merge: { type: boolean, description: Whether the entry that took its place is merged into it. Otherwise that one is retired } }
      responses:
        "200": { $ref: "#/components/responses/Device" }
        default: { $ref: "#/components/responses/Refusal" }
  /devices/{id}/replace:
    parameters: [{ $ref: "#/components/parameters/id" }]
    post:
      summary: '"This is a new mouse": retire this entry, and start another in its place'
      responses:
        "201": { $ref: "#/components/responses/Device" }
        default: { $ref: "#/components/responses/Refusal" }
  /devices/{id}/trend:
    parameters: [{ $ref: "#/components/parameters/id" }, { $ref: "#/components/parameters/part" }]
    get:
      summary: A part's history
      parameters: [{ name: range, in: query, schema: { $ref: "#/components/schemas/Range" } }]
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Trend" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /devices/{id}/evidence:
    parameters: [{ $ref: "#/components/parameters/id" }, { $ref: "#/components/parameters/part" }]
    get:
      summary: A part's eight worst faults, worst first
      parameters:
        - { name: fault, in: query, schema: { $ref: "#/components/schemas/FaultKind" }, description: "In their place, the latest of this kind, counted or not. They are the evidence for a question" }
      responses:
        "200": { $ref: "#/components/responses/Exhibits" }
        default: { $ref: "#/components/responses/Refusal" }
  /devices/{id}/keys:
    parameters: [{ $ref: "#/components/parameters/id" }]
    get:
      summary: The keys that have chattered, worst first
      responses:
        "200": { description: OK, content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/KeyFaults" } } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /devices/{id}/battery:
    parameters: [{ $ref: "#/components/parameters/id" }]
    get:
      summary: The first level that was read of its battery on each day, oldest first
      responses:
        "200": { description: OK, content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/BatteryDay" } } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /devices/{id}/events:
    parameters: [{ $ref: "#/components/parameters/id" }]
    get:
      summary: Its stored wheel and button events, as a Detent recording
      responses:
        "200": { $ref: "#/components/responses/Csv" }
        default: { $ref: "#/components/responses/Refusal" }
  /devices/{id}/bug-report:
    parameters: [{ $ref: "#/components/parameters/id" }]
    get:
      summary: A bug report about it, which /analyze can read. It holds no key, serial number, user name or home folder
      responses:
        "200": { $ref: "#/components/responses/Text" }
        default: { $ref: "#/components/responses/Refusal" }
  /bug-report:
    get:
      summary: A bug report about the 32 devices that were seen last
      responses:
        "200": { $ref: "#/components/responses/Text" }
        default: { $ref: "#/components/responses/Refusal" }
  /devices/{id}/filter:
    parameters: [{ $ref: "#/components/parameters/id" }, { $ref: "#/components/parameters/part" }]
    get:
      summary: What each debounce time would have done to a mouse button's last week of events, at most about 25,000 of them, leaving out those from before its latest fix. Other parts have no windows
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/FilterAdvice" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /devices/{id}/repair:
    parameters: [{ $ref: "#/components/parameters/id" }]
    patch:
      summary: Turn repair on or off for this mouse or keyboard, or change it. What is left out stays as it is. 409 says what stands in the way
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/RepairChange" } } }
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Repair" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /devices/{id}/repair/keep:
    parameters: [{ $ref: "#/components/parameters/id" }]
    post:
      summary: Keep a repair that awaits confirmation. 409 if the device has not clicked, scrolled or typed through it yet, or if it has ended
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Repair" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /repair:
    patch:
      summary: Pause every repair for an hour, or end that pause
      requestBody:
        required: true
        content: { application/json: { schema: { type: object, required: [paused], properties: { paused: { type: boolean } } } } }
      responses:
        "204": { description: Done }
        default: { $ref: "#/components/responses/Refusal" }
  /devices/{id}/permission:
    parameters: [{ $ref: "#/components/parameters/id" }, { name: role, in: query, schema: { enum: [mouse, keyboard], default: mouse } }]
    get:
      summary: The access that is lacking to hear and repair this device in this role
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Permission" } } } }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      summary: Ask for it in the desktop's password dialog, once the owner has seen the consents. The answer waits for the dialog
      responses:
        "204": { description: The access is there }
        default: { $ref: "#/components/responses/Refusal" }
  /devices/{id}/repair/preview:
    parameters: [{ $ref: "#/components/parameters/id" }]
    get:
      summary: What repair would have done to the last week's events, at most about 25,000 of them, leaving out those from before a part's latest fix
      parameters:
        - { name: strength, in: query, schema: { $ref: "#/components/schemas/Strength" } }
        - { name: part, in: query, schema: { type: string }, description: "That the strength is for. With none, it is the wheel" }
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/RepairPreview" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /devices/{id}/notes:
    parameters: [{ $ref: "#/components/parameters/id" }]
    get:
      summary: Its fixes and notes, newest first
      responses:
        "200": { description: OK, content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Note" } } } } }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      summary: Log a fix, which is a cleaning or a replacement, a note, or the owner's word that a part does or does not misbehave. A replaced part is judged afresh, and its alert closes
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/NewNote" } } } }
      responses:
        "201": { description: Logged, content: { application/json: { schema: { $ref: "#/components/schemas/Note" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /devices/{id}/notes/{note}:
    parameters: [{ $ref: "#/components/parameters/id" }, { name: note, in: path, required: true, schema: { type: integer } }]
    delete:
      summary: Delete a note
      responses:
        "204": { description: Deleted }
        default: { $ref: "#/components/responses/Refusal" }

  /alerts:
    get:
      summary: Every alert, newest first
      responses:
        "200": { description: OK, content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Alert" } } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /alerts/{id}:
    parameters: [{ $ref: "#/components/parameters/id" }]
    get:
      summary: One alert
      responses:
        "200": { $ref: "#/components/responses/Alert" }
        default: { $ref: "#/components/responses/Refusal" }
    patch:
      summary: Acknowledge, snooze or reopen it
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/AlertChange" } } } }
      responses:
        "200": { $ref: "#/components/responses/Alert" }
        default: { $ref: "#/components/responses/Refusal" }
  /alerts/{id}/evidence:
    parameters: [{ $ref: "#/components/parameters/id" }]
    get:
      summary: The faults that raised or escalated it, newest first
      responses:
        "200": { $ref: "#/components/responses/Exhibits" }
        default: { $ref: "#/components/responses/Refusal" }

  /stutter-watch:
    get:
      summary: The watch for stutter that is running, and the last two since Detent started
      responses:
        "200": { $ref: "#/components/responses/StutterWatches" }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      summary: Count the freezes of one mouse, or of all, through ordinary use. It ends with a notification. 409 says why it cannot start
      requestBody:
        required: true
        content: { application/json: { schema: { type: object, required: [minutes], properties: { minutes: { type: integer, minimum: 1, maximum: 60 }, device_id: { type: integer } } } } }
      responses:
        "200": { $ref: "#/components/responses/StutterWatches" }
        default: { $ref: "#/components/responses/Refusal" }
    delete:
      summary: End the watch early, and keep what it has found
      responses:
        "200": { $ref: "#/components/responses/StutterWatches" }
        default: { $ref: "#/components/responses/Refusal" }
  /hands-off-watch:
    get:
      summary: The hands-off watch that is running, and the last one since Detent started
      responses:
        "200": { $ref: "#/components/responses/HandsOffWatches" }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      summary: Watch every device while nobody touches it. It stores a result for each, and ends with a notification. 409 says why it cannot start
      requestBody:
        required: true
        content: { application/json: { schema: { type: object, required: [minutes], properties: { minutes: { type: integer, minimum: 1, maximum: 720 } } } } }
      responses:
        "200": { $ref: "#/components/responses/HandsOffWatches" }
        default: { $ref: "#/components/responses/Refusal" }
    delete:
      summary: End the watch early, and keep what it has found
      responses:
        "200": { $ref: "#/components/responses/HandsOffWatches" }
        default: { $ref: "#/components/responses/Refusal" }

  /tests:
    post:
      summary: Start a hands-on test. Any other that is running becomes void
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/NewTest" } } } }
      responses:
        "201": { description: Started, content: { application/json: { schema: { $ref: "#/components/schemas/Test" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /tests/{id}:
    parameters: [{ $ref: "#/components/parameters/id" }]
    delete:
      summary: End it with no result
      responses:
        "204": { description: Void }
        default: { $ref: "#/components/responses/Refusal" }
  /tests/{id}/samples:
    parameters: [{ $ref: "#/components/parameters/id" }]
    post:
      summary: Add the page's samples, if any, and get the live figures. Five seconds without this void the test
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Samples" } } } }
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Progress" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /tests/{id}/finish:
    parameters: [{ $ref: "#/components/parameters/id" }]
    post:
      summary: Score it and store the result
      parameters: [{ name: motion, in: query, description: "Also give a mouse's motion in a polling test, which is not stored", schema: { type: boolean } }]
      responses:
        "201": { $ref: "#/components/responses/Result" }
        default: { $ref: "#/components/responses/Refusal" }
  /results:
    get:
      summary: One kind of test's results, newest first. A check-up's steps are left out, unless variant names one or kind is buttons
      parameters:
        - { name: kind, in: query, required: true, schema: { $ref: "#/components/schemas/TestKind" } }
        - { name: variant, in: query, schema: { type: string } }
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Results" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /results/{id}:
    parameters: [{ $ref: "#/components/parameters/id" }]
    get:
      summary: One result, whole
      responses:
        "200": { $ref: "#/components/responses/Result" }
        default: { $ref: "#/components/responses/Refusal" }
    delete:
      summary: Delete it
      responses:
        "204": { description: Deleted }
        default: { $ref: "#/components/responses/Refusal" }
  /checkups:
    get:
      summary: The stored check-ups, newest first, each with its sheet
      responses:
        "200": { description: OK, content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Result" } } } } }
        default: { $ref: "#/components/responses/Refusal" }
    post:
      summary: Make a sheet from the results of a check-up's steps, and store it as a result
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/NewCheckup" } } } }
      responses:
        "201": { $ref: "#/components/responses/Result" }
        default: { $ref: "#/components/responses/Refusal" }
  /batches/{id}:
    parameters: [{ $ref: "#/components/parameters/id" }]
    get:
      summary: The check-ups of one batch, for a spreadsheet
      responses:
        "200": { $ref: "#/components/responses/Csv" }
        default: { $ref: "#/components/responses/Refusal" }
  /devices/{id}/next:
    parameters: [{ $ref: "#/components/parameters/id" }]
    post:
      summary: For the next device of a batch, start a new entry if it was just plugged in and this one may be a twin's. The label becomes its name
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [batch]
              properties:
                batch: { type: integer }
                label: { type: string }
                retire: { type: boolean, description: The owner agrees to retiring an entry from before the batch }
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [device_id, ask]
                properties:
                  device_id: { type: integer }
                  ask: { type: boolean, description: Nothing was done because the entry is from before the batch. Ask the owner and repeat with retire }
        default: { $ref: "#/components/responses/Refusal" }
  /parts:
    get:
      summary: The kinds of part, with their units, words, thresholds and advice
      responses:
        "200": { description: OK, content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/PartSpec" } } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /ranks:
    get:
      summary: The click speed ranks, lowest first
      responses:
        "200": { description: OK, content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Rank" } } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /test-rules:
    get:
      summary: The scorers' thresholds that the dashboard shows or applies
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/TestRules" } } } }
        default: { $ref: "#/components/responses/Refusal" }

  /recording-formats:
    get:
      summary: The names of the formats that /analyze reads
      responses:
        "200": { description: OK, content: { application/json: { schema: { type: array, items: { type: string } } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /analyze:
    post:
      summary: Judge a recording. Nothing is stored
      parameters: [{ name: wheel_test, in: query, description: "The recording is a deliberate wheel test, so the wheel is graded", schema: { type: boolean } }]
      requestBody: { required: true, content: { text/plain: { schema: { type: string } } } }
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Analysis" } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /export:
    get:
      summary: The whole history, in the format that recordings.md describes
      responses:
        "200": { description: OK, content: { application/json: { schema: { type: object } } } }
        default: { $ref: "#/components/responses/Refusal" }
  /export/trends:
    get:
      summary: The daily counts, for a spreadsheet
      responses:
        "200": { $ref: "#/components/responses/Csv" }
        default: { $ref: "#/components/responses/Refusal" }
  /export/results:
    get:
      summary: The test results, for a spreadsheet
      responses:
        "200": { $ref: "#/components/responses/Csv" }
        default: { $ref: "#/components/responses/Refusal" }
  /import:
    post:
      summary: Merge what /export gave or a backup of the database, all of it or none
      requestBody: { required: true, content: { application/json: { schema: { type: object } }, application/vnd.sqlite3: {} } }
      responses:
        "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Imported" } } } }
        default: { $ref: "#/components/responses/Refusal" }

components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  parameters:
    id: { name: id, in: path, required: true, schema: { type: integer } }
    part: { name: part, in: query, description: The default is wheel, schema: { $ref: "#/components/schemas/Part" } }
  responses:
    Refusal: { description: Refused, content: { application/problem+json: { schema: { $ref: "#/components/schemas/Refusal" } } } }
    Text: { description: OK, content: { text/plain: { schema: { type: string } } } }
    Csv: { description: OK, content: { text/csv: { schema: { type: string } } } }
    Settings: { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Settings" } } } }
    Device: { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Device" } } } }
    Alert: { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Alert" } } } }
    Result: { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Result" } } } }
    HandsOffWatches: { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/HandsOffWatches" } } } }
    StutterWatches: { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/StutterWatches" } } } }
    Exhibits: { description: OK, content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Exhibit" } } } } }

  schemas:
    Time: { type: string, format: date-time }
    TimeOrNull: { type: [string, "null"], format: date-time }
    DayOrNull: { type: [string, "null"], format: date }
    Part:
      description: One of those in /parts, or a part that a later release stored
      type: string
      pattern: "^[a-z0-9_]{1,31}$"
      examples: [wheel, hwheel, left, right, middle, back, forward, keys, left_stick, right_stick, left_trigger, right_trigger, pad_buttons, connection]
    Noun:
      description: The singular and the plural
      type: array
      prefixItems: [{ type: string }, { type: string }]
    PartSpec:
      type: object
      required: [part, name, shape, use, judging]
      properties:
        part: { $ref: "#/components/schemas/Part" }
        name: { type: string }
        shape: { enum: [wheel, button, keys, stick, trigger, other, connection], description: How its use and its evidence are drawn }
        usual_fault: { $ref: "#/components/schemas/Fault" }
        faults:
          description: Each kind of fault that it can have
          type: array
          items:
            type: object
            required: [kind, guide, test, noun, repairable]
            properties:
              kind: { $ref: "#/components/schemas/FaultKind" }
              guide: { type: string }
              test: { $ref: "#/components/schemas/TestKind" }
              noun: { oneOf: [{ $ref: "#/components/schemas/Noun" }, { type: "null" }], description: "For one and for many, where it has its own" }
              repairable: { type: boolean }
        use: { $ref: "#/components/schemas/Noun" }
        judging:
          description: Null where its everyday use is not judged
          type: [object, "null"]
          required: [fault, test, replaced, thresholds, verdicts]
          properties:
            fault: { $ref: "#/components/schemas/Noun" }
            test: { $ref: "#/components/schemas/TestKind" }
            replaced: { type: string, description: What the log of fixes calls a new one }
            thresholds:
              description: Where each state begins, in faults per 1,000 uses or, for a stick, in percent off centre
              type: object
              required: [noisy, worn, failing]
              properties: { noisy: { type: number }, worn: { type: number }, failing: { type: number } }
            verdicts:
              description: By state
              type: object
              additionalProperties: { $ref: "#/components/schemas/Verdict" }
    State: { enum: [learning, healthy, noisy, worn, failing, not_applicable] }
    Direction: { enum: [unknown, steady, worsening, improving] }
    Range: { enum: [day, week, month, year, all], description: The default is month }
    Refusal:
      type: object
      required: [title, status, detail]
      properties:
        title: { type: string }
        status: { type: integer }
        detail: { type: string }
        command: { type: string, description: "With status 401, what to run to sign a browser in" }
    Code: { type: object, required: [code], properties: { code: { type: string } } }
    Session: { type: object, required: [token], properties: { token: { type: string } } }
    Status:
      type: object
      required: [version, homepage, demo, paused, summary, answer, commands, problems, storage_error]
      properties:
        version: { type: string }
        homepage: { type: [string, "null"], description: "The project's address, if this build has one" }
        demo: { type: boolean, description: All devices and history are simulated }
        paused: { enum: [by_user, locked, other_user, null], description: Why nothing is being recorded }
        summary:
          description: What the tray shows, which is the worst of the devices that are plugged in
          type: object
          required: [state, text, score, devices]
          properties:
            state: { enum: [healthy, learning, unheard, noisy, worn, failing, paused] }
            text: { type: string }
            score: { type: [integer, "null"] }
            devices: { type: array, items: { type: string } }
        answer:
          description: How things stand in one sentence, and what to do. It also covers a faulty device that was unplugged in the last three days
          type: object
          required: [state, sentence, next_step, device_id, part]
          properties:
            state: { enum: [healthy, learning, unheard, noisy, worn, failing, paused] }
            sentence: { type: string }
            next_step: { type: string }
            device_id: { type: [integer, "null"] }
            part: { type: [string, "null"], description: "The part that the sentence is about, if one is faulty or has a question" }
            calm: { type: boolean, description: "There is a fault, but it is repaired or its owner has acknowledged it" }
            fault: { $ref: "#/components/schemas/Fault" }
            question: { $ref: "#/components/schemas/Question" }
        problems: { type: array, items: { $ref: "#/components/schemas/Problem" } }
        recovery: { type: [string, "null"], description: What was done about a damaged database when the daemon started }
        commands:
          description: As they must be typed for this program and its data folder
          type: object
          required: [open, start, doctor, analyze]
          properties: { open: { type: string }, start: { type: string }, doctor: { type: string }, analyze: { type: string } }
        key_labels: { type: object, additionalProperties: { type: string }, description: "What is printed on each character key, by its code. Empty for a US or an unknown layout" }
        permit_command: { type: string, description: "What opts in a keyboard, with its model added" }
        storage_error: { type: [string, "null"], description: Why the latest write failed }
    Tray:
      type: object
      required: [error]
      properties:
        error: { type: [string, "null"], description: Why there is no icon and how to get one. Null if there is one or if none was wanted }
    Problem:
      type: object
      required: [cause, message, command]
      properties:
        cause: { enum: [no_mouse, no_access, can_type, not_seated, grabbed, wheel_silent] }
        message: { type: string }
        command: { type: [string, "null"] }
    Days: { type: [integer, "null"], minimum: 1, maximum: 36500, description: Null means for good }
    Settings:
      type: object
      properties:
        start_at_login: { type: [boolean, "null"], description: Null in the demo }
        sensitivity: { enum: [low, normal, high] }
        paused: { type: boolean, description: By the user. It outlasts a restart }
        keep_events_days: { $ref: "#/components/schemas/Days" }
        keep_hourly_counts_days: { $ref: "#/components/schemas/Days" }
        keep_daily_counts_days: { $ref: "#/components/schemas/Days" }
        keep_test_results_days: { $ref: "#/components/schemas/Days" }
        keep_alerts_days: { $ref: "#/components/schemas/Days" }
        monthly_recap: { type: boolean, description: One notification at the first use in each month }
        metrics_states_only: { type: boolean, description: The metrics leave out all that shows when someone is at the desk }
    Preview:
      type: object
      required: [deletes]
      properties:
        deletes: { type: object, description: The rows that each keep_ setting would delete, additionalProperties: { type: integer } }
    Stored:
      type: object
      required: [folder, bytes, tables, copies_elsewhere]
      properties:
        copies_elsewhere: { type: array, items: { type: string }, description: Backups and exports that the commands wrote and that erasing does not delete }
        folder: { type: string }
        bytes: { type: integer }
        tables:
          type: array
          items:
            type: object
            required: [name, rows, oldest]
            properties: { name: { type: string }, rows: { type: integer }, oldest: { $ref: "#/components/schemas/TimeOrNull" } }

    FaultKind: { type: string, description: "Such as jumps, counts_twice, dead or stuck. GET /parts lists each part's" }
    FaultKindOrNull: { type: [string, "null"] }
    Origin: { enum: [use, test, long_test, resting, watch], description: "Where a fault showed: in everyday use, in a test, in one with so many faults that no short clean one undoes it, in a controller's resting places, or with the owner's hands off" }
    Fault:
      description: Null unless the part needs fixing
      type: [object, "null"]
      required: [kind, guide, test]
      properties:
        kind: { $ref: "#/components/schemas/FaultKind" }
        guide: { type: string, description: The name of the dashboard's guide to the fix }
        test: { $ref: "#/components/schemas/TestKind", description: What can show that the fault is gone }
    Finding:
      description: What a test saw when it looked for one fault in one part
      type: object
      required: [part, fault, state, score, names, detail, dead_zone]
      properties:
        part: { $ref: "#/components/schemas/Part" }
        fault: { $ref: "#/components/schemas/FaultKind" }
        state: { $ref: "#/components/schemas/State", description: "It is healthy where the fault is not there, and learning where the test cannot tell" }
        score: { type: integer }
        names: { type: string, description: "Of the keys or buttons that have the fault, or empty" }
        detail: { type: string, description: "What was measured, or empty: it rests 20% off centre" }
        dead_zone: { type: [integer, "null"], description: "In percent, that hides a stick's drift" }
        origin: { $ref: "#/components/schemas/Origin" }
        sentence: { type: string, description: "This and the next two are only in a part's health" }
        result_id: { type: integer }
        at: { $ref: "#/components/schemas/Time" }
    Verdict:
      type: object
      required: [headline, meaning, advice, relief, fault]
      properties:
        headline: { type: string }
        meaning: { type: string }
        advice: { type: string, description: "The next step, which takes in the device's warranty and logged fixes" }
        relief: { type: string, description: "Empty unless repair hides every fault of the part, and keeps up. Then it is said first: Worn, and repaired: 17 jumps stopped today." }
        fault: { $ref: "#/components/schemas/Fault" }
    Question:
      description: A part that does what may be a fault, or may be its owner's hand, has an open question, until its owner answers with a note. It is confirmed after a yes. Neither changes the state or the score, and a faulty part has none
      enum: [none, open, confirmed]
    Health:
      type: object
      required: [part, state, score, uses, faults, recent_rate, verdict, findings]
      properties:
        part: { $ref: "#/components/schemas/Part" }
        state: { $ref: "#/components/schemas/State" }
        score: { type: [integer, "null"] }
        uses: { type: integer, description: "Lifetime notches or presses, or a connection's minutes of use" }
        faults: { type: integer, description: "Lifetime glitches, chatters or interruptions" }
        recent_rate: { type: [number, "null"], description: "Faults per 1,000 uses, behind the score" }
        symptom: { type: string, description: "What the user notices, or empty: about 1 scroll in 25 goes the wrong way" }
        verdict: { $ref: "#/components/schemas/Verdict" }
        note: { type: string, description: "What is no fault but worth knowing, or empty: that a button seems to click three times by design" }
        question: { $ref: "#/components/schemas/Question" }
        kinds: { type: array, items: { type: string }, description: "The kinds of fault that everyday use shows in a faulty part, the commonest first" }
        asks_about: { $ref: "#/components/schemas/Fault", description: "What the question, or the owner's yes, is about" }
        findings: { type: array, items: { $ref: "#/components/schemas/Finding" }, description: "The faults that tests found and that still stand, worst first. The state and the score include them" }
        repaired: { type: boolean, description: "Repair is on for this part, and is working. Not in an analysis" }
        last_known:
          description: Set when a healthy part cannot be heard, which makes its state not_applicable
          type: [object, "null"]
          required: [state, score]
          properties: { state: { $ref: "#/components/schemas/State" }, score: { type: integer } }
        first_alert_at_use: { type: [integer, "null"], description: "Only in an analysis: after how many uses the daemon would have alerted" }
        recovered_at_use: { type: [integer, "null"], description: "Only in an analysis: after how many uses a part that had alerted was healthy again. Null if it is faulty at the end" }
        first_question_at_use: { type: [integer, "null"], description: "Only in an analysis: after how many uses the daemon would have asked the owner" }
        evidence: { type: array, items: { $ref: "#/components/schemas/Events" }, description: Only in an analysis }
    KeyFaults:
      type: object
      required: [code, name, faults]
      properties:
        code: { type: integer, description: Linux's key code }
        name: { type: string, description: "As on this computer's keyboard" }
        faults: { type: integer }
        first_day: { type: string, format: date, description: Not in an analysis }
        last_day: { type: string, format: date }
        fault: { $ref: "#/components/schemas/FaultKind", description: "Not in an analysis. A key has a row for each kind" }
        other_name: { type: [string, "null"], description: The key that came with it }
    Analysis:
      type: object
      required: [format, notes, devices, text]
      properties:
        text: { type: string, description: What `detent analyze` prints }
        format: { type: string }
        notes: { type: array, items: { type: string }, description: "What the format cannot show, and what was left out" }
        devices:
          type: array
          items:
            type: object
            required: [name, health, keys, wheel_test, polling, notes]
            properties:
              name: { type: string }
              health: { type: array, items: { $ref: "#/components/schemas/Health" } }
              keys: { type: array, items: { $ref: "#/components/schemas/KeyFaults" } }
              wheel_test: { oneOf: [{ $ref: "#/components/schemas/WheelReading" }, { type: "null" }] }
              graded: { type: boolean, description: "The wheel's health is that of wheel_test. Otherwise the grade is no verdict, and is not to be shown" }
              polling: { oneOf: [{ $ref: "#/components/schemas/PollingReading" }, { type: "null" }] }
              cpi: { type: [number, "null"], description: As the recording names it }
              motion: { $ref: "#/components/schemas/Motion", description: "Of a mouse, where the recording has it. `detent analyze --json` leaves it out" }
              controller: { oneOf: [{ $ref: "#/components/schemas/ControllerReading" }, { type: "null" }] }
              notes: { type: array, items: { type: string } }
    Imported:
      description: How many of each were new
      type: object
      required: [devices, days, alerts, notes, results]
      properties:
        devices: { type: integer }
        days: { type: integer, description: Of one part of one device }
        alerts: { type: integer }
        notes: { type: integer }
        results: { type: integer }
        updated: { type: integer, description: "Choices, verdicts and alerts that changed, and deletions that carried over. Absent if none" }
        left_out:
          description: Absent if nothing was
          type: array
          items:
            type: object
            required: [what, count, reason]
            properties: { what: { type: string }, count: { type: integer }, reason: { type: string } }
    MergePreview:
      type: object
      required: [name, state, muted, ignored, warranty_ends_on]
      properties:
        name: { type: string }
        state: { $ref: "#/components/schemas/State" }
        muted: { type: boolean }
        ignored: { type: boolean }
        warranty_ends_on: { $ref: "#/components/schemas/DayOrNull" }
    Device:
      type: object
      required: [id, name, kind, roles, unused, capture, health, problem, maker, product, identities, virtual, simulated, muted, ignored, retired,
                 first_seen, last_seen, purchased_on, warranty_months, warranty_ends_on, rated_presses, polling_hz, overflows, repair,
                 connected_by, battery]
      properties:
        id: { type: integer }
        name: { type: string }
        kind: { enum: [mouse, touchpad, pointing_stick, keyboard, controller], description: Its main role }
        roles:
          description: All that it can be, such as a mouse and a keyboard behind one receiver. Empty while it is unplugged, and in the demo
          type: array
          items:
            type: object
            required: [kind, access, nodes]
            properties:
              kind: { enum: [mouse, touchpad, pointing_stick, keyboard, controller] }
              access: { enum: [readable, denied, needs_consent, not_seated, not_wanted] }
              nodes: { type: array, items: { type: string } }
        unused: { type: boolean, description: "A mouse that has never been used although it could be heard, such as an empty slot of a receiver. The summary leaves it out" }
        capture: { enum: [live, unplugged, no_access, silent, ignored], description: Also ignored while capture is paused }
        health: { type: array, items: { $ref: "#/components/schemas/Health" } }
        problem: { oneOf: [{ $ref: "#/components/schemas/Problem" }, { type: "null" }] }
        remapping: { type: [string, "null"], description: "Says through which remapper it is read, and with which other devices it is judged together" }
        maker: { type: string }
        product: { type: string, description: The name that the device gives itself }
        identities:
          type: array
          items:
            type: object
            required: [model, serial, port]
            properties: { model: { type: string }, serial: { type: string }, port: { type: string } }
        virtual: { type: boolean }
        simulated: { type: boolean, description: "It is from the demo, here or through an import" }
        muted: { type: boolean }
        ignored: { type: boolean }
        retired: { type: boolean }
        first_seen: { $ref: "#/components/schemas/Time" }
        last_seen: { $ref: "#/components/schemas/Time" }
        purchased_on: { $ref: "#/components/schemas/DayOrNull" }
        warranty_months: { type: [integer, "null"] }
        warranty_ends_on: { $ref: "#/components/schemas/DayOrNull" }
        polling_hz: { type: [integer, "null"], description: "Nominal, from the latest sample or test" }
        rated_presses: { type: [integer, "null"] }
        connected_by: { enum: [unknown, cable, receiver, bluetooth], description: A receiver that does not say that it is one passes for a cable }
        battery:
          description: As last read. Null where the system gives no level
          type: [object, "null"]
          required: [percent, rough]
          properties:
            percent: { type: integer }
            rough: { type: boolean, description: "The device tells only a few steps, such as low and full" }
        overflows: { type: integer, description: How often Detent fell behind and lost events since it started }
        repair: { $ref: "#/components/schemas/Repair" }
    Strength: { enum: [gentle, normal, strong], description: "How readily repair drops ticks and presses. It is normal at first. It is set for the named parts; with none, for the wheel and the keys, and for the buttons if the wheel is not repaired" }
    RepairChange:
      type: object
      required: ["on"]
      properties:
        "on": { type: boolean, description: "Turning it off takes effect at once, even during an import or when the answer is 503" }
        confirm: { type: boolean, description: "If it was off, it ends again after 15 s unless it is kept" }
        parts: { type: array, items: { type: string }, description: "Repair these whatever their state, such as left or key_18. With none, and no part that shows wear, it is the whole mouse" }
        keys: { type: array, items: { type: string }, description: "The same for keys by name, such as E or Space" }
        filtered: { type: boolean, description: "With false, those parts and keys are never repaired" }
        switched_off: { type: boolean, description: "Switches those parts and keys off, or on again, and goes with no other change. It is refused if no left button would be left, and no Tab and Enter" }
        strength: { $ref: "#/components/schemas/Strength" }
        click_hold_ms: { type: [integer, "null"], minimum: 1, maximum: 300, description: For those parts and keys. Null has Detent tune it }
        drag_hold_ms: { type: [integer, "null"], minimum: 1, maximum: 300 }
    Permission:
      type: object
      required: [needed, consents, command, dialog]
      properties:
        needed: { type: boolean }
        consents: { type: array, items: { type: string }, description: What the owner agrees to }
        command: { type: [string, "null"], description: That grants the same in a terminal }
        dialog: { type: boolean, description: Whether the desktop can ask for the password }
    Repair:
      type: object
      required: ["on", state, text, since, parts, nodes, confirm_within_s, not_confirmed, paused, problem]
      properties:
        "on": { type: boolean }
        state:
          description: It is not_needed while no part shows wear, waiting while the mouse is unplugged or ignored or another user has the seat, and failed if any node has
          enum: ["off", working, starting, not_needed, waiting, failed]
        text: { type: string }
        since: { $ref: "#/components/schemas/TimeOrNull" }
        strength: { oneOf: [{ $ref: "#/components/schemas/Strength" }, { type: "null" }] }
        parts:
          description: Those that are filtered, or have been
          type: array
          items:
            type: object
            required: [part, name, filtered, switched_off, quiet, rules, strength, dropped, dropped_today, click_hold_ms, drag_hold_ms, click_hold_by_hand, drag_hold_by_hand]
            properties:
              name: { type: string, description: "Such as Left button, or E for the part key_18" }
              strength: { $ref: "#/components/schemas/Strength" }
              click_hold_by_hand: { type: boolean }
              drag_hold_by_hand: { type: boolean }
              part: { $ref: "#/components/schemas/Part" }
              filtered: { type: boolean }
              switched_off: { type: boolean }
              quiet: { type: boolean, description: "It is switched off, and has sent nothing for a week" }
              rules: { type: array, items: { type: string }, description: "The further kinds of fault that it has shown and that are hidden, such as late_echo" }
              dropped: { type: integer, description: Ticks or clicks }
              dropped_today: { type: integer }
              click_hold_ms: { type: [integer, "null"], description: For how long a button's release is held }
              drag_hold_ms: { type: [integer, "null"], description: The same at the end of a drag }
        nodes:
          description: The mouse's nodes that are passed on, or should be
          type: array
          items:
            type: object
            required: [node, state, raised_priority, interruptions]
            properties:
              node: { type: string }
              state: { enum: [working, starting, failed] }
              raised_priority: { type: boolean, description: Whether it runs ahead of ordinary programs }
              interruptions: { type: integer, description: How often in a row it fell behind and let go of the mouse }
        confirm_within_s: { type: [number, "null"], description: It ends then unless it is kept }
        paused: { type: boolean }
        not_confirmed: { type: boolean, description: It is off because it was not kept in time }
        problem: { oneOf: [{ $ref: "#/components/schemas/Problem" }, { type: "null" }] }
    RepairPreview:
      type: object
      required: [parts, warning, problem]
      properties:
        parts:
          description: Those that need repair
          type: array
          items:
            type: object
            required: [part, events, false_events, false_removed, true_lost, delayed, longest_delay_ms]
            properties:
              part: { $ref: "#/components/schemas/Part" }
              events: { type: integer, description: Ticks or clicks }
              false_events: { type: integer, description: Those that the detector finds }
              false_removed: { type: integer }
              true_lost: { type: integer, description: It includes false ones that the detector missed }
              delayed: { type: integer, description: Ticks or releases }
              longest_delay_ms: { type: number }
        warning: { type: string, description: What to know on this system before turning it on }
        problem: { oneOf: [{ $ref: "#/components/schemas/Problem" }, { type: "null" }] }
    BatteryDay:
      type: object
      required: [day, percent]
      properties: { day: { type: string, format: date }, percent: { type: integer } }
    StutterWatch:
      type: object
      required: [began_at, minutes, summary, devices]
      properties:
        began_at: { $ref: "#/components/schemas/Time" }
        minutes: { type: integer }
        summary: { type: string, description: "What it has found, in whole sentences" }
        devices:
          type: array
          items:
            type: object
            required: [device_id, freezes, longest_freeze_ms, drop_outs, moved_seconds]
            properties:
              device_id: { type: integer }
              freezes: { type: integer }
              longest_freeze_ms: { type: [number, "null"] }
              drop_outs: { type: integer }
              moved_seconds: { type: number }
    HandsOffWatches:
      type: object
      required: [running, finished]
      properties:
        running:
          type: [object, "null"]
          required: [began_at, minutes]
          properties: { began_at: { $ref: "#/components/schemas/Time" }, minutes: { type: integer } }
        finished:
          type: [object, "null"]
          required: [began_at, minutes, watched_seconds, outcome, summary, seen]
          properties:
            began_at: { $ref: "#/components/schemas/Time" }
            minutes: { type: integer, description: That were asked for }
            watched_seconds: { type: number, description: In which nobody used the computer }
            outcome: { enum: [no_verdict, clean, unsure, faults] }
            summary: { type: string }
            seen:
              type: array
              items:
                type: object
                required: [device_id, part, fault, sure, sentence]
                properties:
                  device_id: { type: integer }
                  part: { $ref: "#/components/schemas/Part" }
                  fault: { $ref: "#/components/schemas/Fault" }
                  sure: { type: boolean, description: "Otherwise it is no finding, because a hand could have done it" }
                  sentence: { type: string }
    StutterWatches:
      type: object
      required: [running, finished]
      properties:
        running: { oneOf: [{ $ref: "#/components/schemas/StutterWatch" }, { type: "null" }] }
        finished: { type: array, description: Newest first, items: { $ref: "#/components/schemas/StutterWatch" } }
    DeviceChange:
      type: object
      properties:
        name: { type: [string, "null"], maxLength: 100, description: Null restores the product's name }
        ignored: { type: boolean, description: Nothing is recorded from it }
        muted: { type: boolean }
        purchased_on: { $ref: "#/components/schemas/DayOrNull" }
        warranty_months: { type: [integer, "null"], minimum: 1, maximum: 240 }
        rated_presses: { type: [integer, "null"], minimum: 1, maximum: 1000000000, description: The life that the maker gives its switches }

    Tally:
      type: object
      required: [uses, faults, rate]
      properties:
        uses: { type: integer }
        faults: { type: integer }
        rate:
          description: Faults per 1,000 uses, with a 95% confidence interval
          type: [object, "null"]
          required: [value, low, high]
          properties: { value: { type: number }, low: { type: number }, high: { type: number } }
    TrendPoint:
      type: object
      required: [start, uses, faults, uses_up, faults_up, pool, score]
      properties:
        start: { type: string, description: "A time if the step is an hour, else a local date" }
        uses: { type: integer }
        faults: { type: integer }
        uses_up: { type: integer }
        faults_up: { type: integer }
        kinds: { type: object, additionalProperties: { type: integer }, description: "The faults of each kind. Left out for an hour, and where there are none" }
        doubts: { type: object, additionalProperties: { type: integer }, description: "The same for what may be a fault or may be the owner's hand. These are not in `faults`, nor in the score" }
        pool:
          description: This period with as many before it as make 500 uses
          oneOf: [{ $ref: "#/components/schemas/Tally" }, { type: "null" }]
        score: { type: [integer, "null"] }
    Mark:
      type: object
      required: [kind, id, at, score]
      properties:
        kind: { enum: [alert, escalation, cleaned, replaced, note, test] }
        id: { type: integer, description: "Of the alert, note or test result" }
        at: { $ref: "#/components/schemas/Time" }
        score: { type: [number, "null"], description: Of a test }
        offset: { type: [number, "null"], description: "Of a stick in a test, in percent" }
        sentence: { type: string, description: "The faults that a test or a watch found, or empty" }
    Trend:
      type: object
      required: [step, first, last, points, total, up, down, marks, outlook]
      properties:
        step: { enum: [hour, day, week] }
        first: { type: string }
        last: { type: string }
        points: { type: array, description: Periods without use are left out, items: { $ref: "#/components/schemas/TrendPoint" } }
        total: { $ref: "#/components/schemas/Tally" }
        up: { $ref: "#/components/schemas/Tally" }
        down: { $ref: "#/components/schemas/Tally" }
        kinds: { type: array, items: { type: string }, description: The kinds of fault that were counted on its days }
        marks: { type: array, items: { $ref: "#/components/schemas/Mark" } }
        outlook:
          description: The same for every range
          type: object
          required: [direction, failing, days, fixed_on, before_fix, last_used_on]
          properties:
            direction: { $ref: "#/components/schemas/Direction" }
            days: { type: integer, description: The days of use that it goes by }
            fixed_on: { $ref: "#/components/schemas/DayOrNull", description: "The day of the last fix, while the direction since then is unknown" }
            before_fix: { $ref: "#/components/schemas/Direction" }
            last_used_on: { $ref: "#/components/schemas/DayOrNull", description: "Only for a part that is retired or has not been used for two weeks. It gets no forecast" }
            failing:
              type: [object, "null"]
              required: [earliest, latest]
              properties: { earliest: { type: string, format: date }, latest: { type: string, format: date } }
    Exhibit:
      type: object
      required: [at, events]
      properties:
        at: { $ref: "#/components/schemas/Time" }
        fault: { $ref: "#/components/schemas/FaultKindOrNull" }
        events: { $ref: "#/components/schemas/Events" }
    Events:
      type: array
      items:
        type: object
        required: [ms, value, fault]
        properties:
          ms: { type: number, description: Since the first event }
          value: { type: integer, description: "A wheel's is 120 a notch, positive up; a button's 1 down, 0 up; a connection's 1 for a freeze, 0 for a drop-out" }
          fault: { type: boolean }
    FilterAdvice:
      type: object
      required: [glitches, reversals, windows]
      properties:
        glitches: { type: integer }
        reversals: { type: integer, description: "Quick second presses that the hand made" }
        windows:
          type: array
          items:
            type: object
            required: [ms, glitches_caught, reversals_swallowed, recommended]
            properties:
              ms: { type: number }
              glitches_caught: { type: integer }
              reversals_swallowed: { type: integer }
              recommended: { type: boolean }
    NoteKind:
      description: Only Detent adds asked, when it has shown a question. The owner's yes is confirmed, and their no is denied
      enum: [note, cleaned, replaced, asked, confirmed, denied]
    NewNote:
      type: object
      required: [kind]
      properties:
        kind: { $ref: "#/components/schemas/NoteKind" }
        part: { $ref: "#/components/schemas/Part" }
        text: { type: string, maxLength: 2000 }
        fault: { $ref: "#/components/schemas/FaultKind", description: "For confirmed and denied. By default it is what Detent asks about, or what the part has" }
    Note:
      type: object
      required: [id, part, kind, text, at, outcome]
      properties:
        id: { type: integer }
        part: { $ref: "#/components/schemas/Part" }
        kind: { $ref: "#/components/schemas/NoteKind" }
        text: { type: string }
        fault: { $ref: "#/components/schemas/FaultKindOrNull", description: What a question or an answer is about }
        at: { $ref: "#/components/schemas/Time" }
        outcome:
          type: [object, "null"]
          required: [effect, before, after, uses_since]
          properties:
            effect: { enum: [too_early, helped, no_change, worse] }
            before: { $ref: "#/components/schemas/Tally" }
            after: { $ref: "#/components/schemas/Tally", description: "Up to the next fix, or about 10,000 uses" }
            uses_since: { type: integer, description: All use of the part since the fix }

    Alert:
      type: object
      required: [id, device_id, part, state, state_now, status, raised_at, escalated_at, snoozed_until, closed_at,
                 closed_because, grounds, verdict, warranty]
      properties:
        id: { type: integer }
        device_id: { type: integer }
        part: { $ref: "#/components/schemas/Part" }
        state: { $ref: "#/components/schemas/State", description: The worst that it reached }
        state_now: { enum: [noisy, worn, failing, null], description: "The part's present state, which the verdict describes. Null once closed" }
        status: { enum: [open, acknowledged, snoozed, closed] }
        raised_at: { $ref: "#/components/schemas/Time" }
        escalated_at: { $ref: "#/components/schemas/TimeOrNull" }
        snoozed_until: { $ref: "#/components/schemas/TimeOrNull" }
        closed_at: { $ref: "#/components/schemas/TimeOrNull" }
        closed_because: { enum: [recovered, replaced, merged, null] }
        fault: { $ref: "#/components/schemas/FaultKindOrNull", description: What was wrong when it last got worse }
        origin: { $ref: "#/components/schemas/Origin" }
        grounds: { $ref: "#/components/schemas/Tally" }
        verdict: { $ref: "#/components/schemas/Verdict" }
        warranty:
          type: [object, "null"]
          required: [ends_on, days_left]
          properties:
            ends_on: { type: string, format: date }
            days_left: { type: integer, description: Negative once it has ended }
    AlertChange:
      type: object
      required: [status]
      properties:
        status: { enum: [open, acknowledged, snoozed] }
        snooze_days: { type: integer, minimum: 1, maximum: 365, description: The default is 7 }

    TestKind: { enum: [wheel, polling, clicks, reaction, switches, keys, controller, buttons, cpi, rollover, checkup, hands_off] }
    NewTest:
      type: object
      required: [kind, variant]
      properties:
        kind: { $ref: "#/components/schemas/TestKind" }
        variant:
          description: "For wheel: guided, free, short. polling: mouse, keyboard, controller. clicks: 1s, 2s, 5s, 10s, 30s, 60s, 100s. reaction: five. switches, keys, rollover: free. controller: full. cpi: ruler. The check-up's steps are wheel: both_ways; switches: clicks, drag; buttons: mouse, tilt, keyboard, rollover; polling, cpi, controller: step"
          type: string
        device_id: { type: [integer, "null"], description: Files the result under this device if none is heard }
        only_device: { type: boolean, description: No device but that one takes part }
    Test:
      type: object
      required: [id, hears_device, problems]
      properties:
        id: { type: integer }
        hears_device: { type: boolean }
        problems: { type: array, items: { $ref: "#/components/schemas/Problem" } }
    Sample:
      type: object
      required: [type, ms]
      properties:
        type: { enum: [wheel, stage, move, key, change, press, release, touch, end, shown, declare, absent, axis, give_up, distance] }
        ms: { type: number, description: On the page's clock }
        value: { type: number, description: "wheel: the delta, positive up. move: the pixels moved. stage: 0 to 5. end: the clock's step in ms. press, release: the button, 0 to 4 from left to forward, or Linux's code of a key or a controller's button. declare, absent, axis: such a code, but in a cpi test declare has the CPI that the mouse is set to. give_up: the controller test's stage, 0 to 3, or 0 to say that a keyboard has all the keys that did not answer. distance: millimetres" }
        x: { type: number, description: "A wheel's sideways delta, an axis's position up to 1, or in declare its least position" }
        mode: { enum: [pixels, lines, pages] }
    Samples:
      type: object
      required: [now_ms, samples]
      properties:
        now_ms: { type: number, description: The page's clock as it sends this }
        name: { type: string, maxLength: 300, description: The browser's name for a controller }
        samples: { type: array, maxItems: 20000, items: { $ref: "#/components/schemas/Sample" } }
    Progress:
      type: object
      required: [device_id, readings, report_times]
      properties:
        device_id: { type: [integer, "null"] }
        readings: { $ref: "#/components/schemas/Readings" }
        report_times: { type: array, items: { type: number }, description: A mouse's or controller's new reports. Never a keyboard's }
    Readings:
      type: object
      required: [device, browser, points_to_software, advertised_hz, raw_reports]
      properties:
        device: { oneOf: [{ $ref: "#/components/schemas/Reading" }, { type: "null" }] }
        browser: { oneOf: [{ $ref: "#/components/schemas/Reading" }, { type: "null" }] }
        repaired: { oneOf: [{ $ref: "#/components/schemas/Reading" }, { type: "null" }], description: A wheel's reading from the device after the repair filter }
        lines: { type: array, items: { $ref: "#/components/schemas/Line" }, description: What it gives a check-up }
        sheet: { $ref: "#/components/schemas/Sheet", description: Only in a check-up }
        findings: { type: array, items: { $ref: "#/components/schemas/Finding" }, description: "Of a finished test or a check-up. A step has them on its lines" }
        about_device: { type: boolean, description: The findings count for the device that the result is filed under }
        points_to_software: { type: boolean, description: The wheel was clean and the page's events were not }
        advertised_hz: { type: [integer, "null"] }
        raw_reports: { type: boolean }
    Reading:
      oneOf:
        - { $ref: "#/components/schemas/WheelReading" }
        - { $ref: "#/components/schemas/PollingReading" }
        - { $ref: "#/components/schemas/BrowserRateReading" }
        - { $ref: "#/components/schemas/TypingReading" }
        - { $ref: "#/components/schemas/ClickReading" }
        - { $ref: "#/components/schemas/ReactionReading" }
        - { $ref: "#/components/schemas/ChatterReading" }
        - { $ref: "#/components/schemas/ButtonsReading" }
        - { $ref: "#/components/schemas/CpiReading" }
        - { $ref: "#/components/schemas/RolloverReading" }
        - { $ref: "#/components/schemas/ControllerReading" }
    ButtonAnswer:
      type: object
      required: [code, name, answer, down, chatters]
      properties:
        code: { type: integer }
        name: { type: string }
        answer: { enum: [none, answered, stuck, dead, absent] }
        down: { type: boolean }
        chatters: { type: integer }
    ButtonsReading:
      type: object
      required: [reading, buttons, expected, answered, held, most_held]
      properties:
        reading: { const: buttons }
        buttons: { type: array, items: { $ref: "#/components/schemas/ButtonAnswer" }, description: "Of a keyboard, only the faulty keys, and only at the end" }
        expected: { type: integer }
        answered: { type: integer }
        held: { type: integer }
        most_held: { type: integer }
    CpiReading:
      type: object
      required: [reading, cpi, counts, millimetres]
      properties:
        reading: { const: cpi }
        cpi: { type: number, description: "Of the middle slide, as are counts and millimetres" }
        counts: { type: integer }
        millimetres: { type: number }
        slides: { type: array, items: { type: number }, description: "The CPI of each slide along the ruler, in order" }
        set_cpi: { type: [number, "null"], description: What the user says that the mouse is set to }
    RolloverReading:
      type: object
      required: [reading, held, most_held]
      properties: { reading: { const: rollover }, held: { type: integer }, most_held: { type: integer, description: The most keys that were down at once } }
    Stick:
      description: Places go from -1 to 1, with y downwards. Other figures are in percent of the travel from the centre
      type: object
      required: [part, state, score, advice, now, releases, rests_x, rests_y, offset, worst_offset, spread, jitter, dead_zone,
                 reach, rim, rim_progress, circularity_error, square_gate]
      properties:
        part: { $ref: "#/components/schemas/Part" }
        state: { $ref: "#/components/schemas/State" }
        score: { type: [integer, "null"] }
        advice: { type: string }
        now: { type: array, items: { type: number } }
        releases: { type: integer }
        rests_x: { type: array, items: { type: number } }
        rests_y: { type: array, items: { type: number } }
        offset: { type: [number, "null"], description: The median of the rests }
        worst_offset: { type: number }
        spread: { type: number }
        jitter: { type: number }
        dead_zone: { type: integer }
        reach: { type: array, items: { type: number }, description: "Left, right, up and down" }
        rim: { type: array, items: { type: number }, description: The furthest reach in 32 directions clockwise from the right }
        rim_progress: { type: number, description: "1 after two turns round the rim, once each side has been reached or has shown that it cannot be" }
        circularity_error: { type: [number, "null"] }
        square_gate: { type: boolean }
        snapback: { type: number, description: The furthest that it swung past the centre when it was let go }
        jumps: { type: integer, description: "Times that it went away and back within 20 ms, which is no push" }
    AxisTravel:
      description: In percent of its range
      type: object
      required: [name, now, rest, furthest, steps, pulled_fully, sound]
      properties:
        name: { type: string }
        now: { type: number }
        rest: { type: number }
        furthest: { type: number }
        steps: { type: integer, description: "The different values seen, up to 256" }
        jumps: { type: integer, description: "Times that it went away and back within 20 ms, which is no pull" }
        pulled_fully: { type: boolean }
        sound: { type: [boolean, "null"], description: Null where that was not tested }
    ControllerReading:
      type: object
      required: [reading, state, score, sticks, triggers, other_axes, buttons]
      properties:
        reading: { const: controller }
        state: { $ref: "#/components/schemas/State", description: "Of the worst stick, trigger or button" }
        complete: { type: boolean, description: Nothing that it has was left untested }
        score: { type: [integer, "null"] }
        sticks: { type: array, items: { $ref: "#/components/schemas/Stick" } }
        triggers: { type: array, items: { $ref: "#/components/schemas/AxisTravel" } }
        other_axes: { type: array, items: { $ref: "#/components/schemas/AxisTravel" }, description: "Of a wheel or a flight stick, which get no verdict" }
        buttons: { type: array, items: { $ref: "#/components/schemas/ButtonAnswer" } }
    LineMark: { enum: [pass, fail, not_tested] }
    Line:
      type: object
      required: [line, label, mark, detail, absent]
      properties:
        line: { type: string }
        label: { type: string }
        mark: { $ref: "#/components/schemas/LineMark" }
        detail: { type: string }
        absent: { type: boolean, description: The device has no such thing }
        untested: { type: string, description: "Only in a step: what was left out, where that is not the whole line" }
        findings: { type: array, items: { $ref: "#/components/schemas/Finding" }, description: Only in a step }
    Sheet:
      type: object
      required: [label, batch, product, model, serial, mark, sentence, next_step, part, limits, lines]
      properties:
        label: { type: string }
        batch: { type: integer }
        product: { type: string, description: Empty where the device is unknown }
        model: { type: string }
        serial: { type: string }
        mark: { $ref: "#/components/schemas/LineMark", description: "It is fail also for a fault that was known before, and not_tested where nothing failed but a step is missing" }
        sentence: { type: string }
        next_step: { type: string }
        part: { type: [string, "null"], description: That the next step is about }
        limits: { type: string, description: What this check-up could not show }
        lines: { type: array, items: { $ref: "#/components/schemas/Line" } }
    NewCheckup:
      type: object
      required: [kind, batch, steps]
      properties:
        kind: { enum: [mouse, keyboard, controller] }
        device_id: { type: [integer, "null"] }
        label: { type: string, maxLength: 100 }
        batch: { type: integer, description: "When the batch began, in milliseconds since 1970" }
        replaces: { type: [integer, "null"], description: "An earlier sheet of this check-up, which is deleted. If only the label differs, that sheet gets it, and keeps its id and its time" }
        steps:
          description: Each is a result, or a line that the user says is dead or not there. A later one overrides an earlier one
          type: array
          maxItems: 30
          items: { type: object, properties: { result: { type: integer }, dead: { type: string }, absent: { type: string } } }
    ChatterReading:
      type: object
      required: [reading, keys, presses, chatters, score, state, debounce_ms, advice, contacts]
      properties:
        reading: { const: chatter }
        keys: { type: boolean }
        presses: { type: integer }
        chatters: { type: integer }
        score: { type: [integer, "null"], description: Null with no verdict }
        state: { $ref: "#/components/schemas/State" }
        longest_hold_ms: { type: number }
        debounce_ms: { type: [integer, "null"], description: That would hide every chatter }
        advice: { type: string }
        note: { type: string, description: "That a button seems to click several times by design, or empty" }
        contacts:
          description: The buttons that were pressed, or the keys that chattered
          type: array
          items:
            type: object
            required: [code, name, presses, chatters, broken_holds]
            properties:
              code: { type: integer }
              name: { type: string }
              presses: { type: [integer, "null"], description: Never given for a key }
              chatters: { type: integer }
              broken_holds: { type: integer }
    WheelReading:
      type: object
      required: [reading, events, notches, type, reverse_spikes, score, grade, confidence, state, advice, warnings, parts,
                 seconds, peak_rate, average_rate, deltas, notches_up, delta_mode, scroll_x, scroll_y, reversed_events,
                 reversed_runs, reversed_edges, dropped, doubled, outsized, sideways, stroke_consistency, notch_coverage,
                 counted, natural_scrolling, trace]
      properties:
        reading: { const: wheel }
        events: { type: integer }
        notches: { type: integer }
        type: { enum: [notched, free_spin, high_resolution] }
        reverse_spikes: { type: integer }
        score: { type: [integer, "null"], description: "Null, like the grade, when a stage of the guided test had no tick, or a free test cannot tell the turns from the hand's" }
        grade: { enum: [A+, A, B, C, D, F, null] }
        confidence: { enum: [low, medium, high] }
        state: { $ref: "#/components/schemas/State" }
        advice: { type: string }
        warnings:
          type: array
          items: { enum: [rate, deltas, delta_mode, scroll_x, scroll_y, reversals, stroke_consistency, notch_coverage, miscount, dead_direction, unclear_turns] }
        parts:
          type: object
          required: [direction, spike_freedom, consistency, anomalies, sample]
          properties:
            direction: { type: number }
            spike_freedom: { type: number }
            consistency: { type: number }
            anomalies: { type: number }
            sample: { type: number }
        seconds: { type: number }
        peak_rate: { type: integer }
        average_rate: { type: number }
        deltas:
          type: object
          required: [last, largest, smallest, average]
          properties: { last: { type: number }, largest: { type: number }, smallest: { type: number }, average: { type: number } }
        notches_up: { type: integer }
        delta_mode: { enum: [pixels, lines, pages, null] }
        scroll_x: { type: number }
        scroll_y: { type: number }
        reversed_events: { type: integer }
        reversed_runs: { type: integer }
        reversed_edges: { type: integer }
        dropped: { type: integer }
        doubled: { type: integer }
        outsized: { type: integer }
        sideways: { type: integer }
        stroke_consistency: { type: number }
        notch_coverage: { type: number }
        counted: { type: array, items: { type: integer }, description: The notches in each stage that asked for 24 }
        natural_scrolling: { type: boolean }
        trace:
          description: The last 600 ticks
          type: array
          items:
            type: object
            required: [ms, notches, reversed]
            properties: { ms: { type: number }, notches: { type: number }, reversed: { type: boolean } }
    PollingReading:
      type: object
      required: [reading, nominal_hz, measured_hz, verdict, reports, missed, lost, intervals]
      properties:
        reading: { const: polling }
        nominal_hz: { type: [integer, "null"] }
        measured_hz: { type: [number, "null"] }
        verdict: { enum: [measured, too_few, too_slow] }
        reports: { type: integer }
        missed: { type: integer, description: Not sent by the device }
        lost: { type: integer, description: Not read in time by Detent }
        freezes: { type: [integer, "null"], description: "Gaps of 25 ms or more with the hand moving fast on both sides. Null for a controller, and absent from an earlier release's results" }
        longest_freeze_ms: { type: [number, "null"], description: Null with no freeze }
        freeze_ends_ms: { type: array, items: { type: number }, description: "Of the first 100, since the first report" }
        freeze_lengths_ms: { type: array, items: { type: number }, description: Of the same }
        tracking:
          description: How well a mouse's sensor followed the hand. Null while a test runs, and where the reports have no direction
          type: [object, "null"]
          required: [top_speed, lost_track, jumps]
          properties:
            top_speed: { type: [number, "null"], description: "The highest that it tracked, in counts a millisecond" }
            lost_track: { type: integer, description: How many times }
            jumps: { type: integer }
        intervals:
          description: In milliseconds. Bin i of the histogram is centred on i bin widths, and the last takes the rest
          type: [object, "null"]
          required: [jitter, p1, median, p99, longest, bin_width, histogram]
          properties:
            jitter: { type: number }
            p1: { type: number }
            median: { type: number }
            p99: { type: number }
            longest: { type: number }
            bin_width: { type: number }
            histogram: { type: array, items: { type: integer } }
    Motion:
      description: It is never stored. Times are since the first report
      type: object
      required: [report_us, x, y, speed_ms, speeds, top_ms, slips]
      properties:
        report_us: { type: array, items: { type: integer }, description: "The time of each report, in microseconds" }
        x: { type: array, items: { type: integer }, description: Its counts to the right }
        y: { type: array, items: { type: integer }, description: Its counts downwards }
        speed_ms: { type: array, items: { type: number }, description: The time of each speed }
        speeds: { type: array, items: { type: number }, description: "In counts a millisecond, each a mean over about 9 ms or three reports" }
        top_ms: { type: [number, "null"], description: When the top speed was reached }
        slips:
          type: array
          items:
            type: object
            required: [kind, begin_ms, end_ms]
            properties: { kind: { enum: [lost_track, jump] }, begin_ms: { type: number }, end_ms: { type: number } }
    BrowserRateReading:
      type: object
      required: [reading, hz, lower_bound, too_slow, events]
      properties:
        reading: { const: browser_rate }
        hz: { type: [number, "null"] }
        lower_bound: { type: boolean }
        too_slow: { type: boolean }
        events: { type: integer }
    TypingReading:
      type: object
      required: [reading, nominal_hz, presses, peak_hz, sustained_hz]
      properties:
        reading: { const: typing }
        nominal_hz: { type: [integer, "null"] }
        presses: { type: integer }
        peak_hz: { type: [number, "null"] }
        sustained_hz: { type: [number, "null"] }
    ClickReading:
      type: object
      required: [reading, clicks, seconds, cps, cpm, nominal_cps, touch, standing, unverified, chatter, times]
      properties:
        reading: { const: clicks }
        clicks: { type: integer }
        seconds: { type: number, description: In which the clicks were counted }
        cps: { type: number }
        cpm: { type: number }
        nominal_cps: { type: number, description: "The same as cps, except in an earlier release's results" }
        touch: { type: boolean }
        standing:
          type: object
          required: [rank, title, progress, next_title, next_cps]
          properties:
            rank: { type: string }
            title: { type: string }
            progress: { type: number }
            next_title: { type: [string, "null"] }
            next_cps: { type: [number, "null"] }
        unverified:
          type: array
          items:
            type: object
            required: [reason, message]
            properties: { reason: { enum: [too_regular, too_fast, round_intervals, no_device] }, message: { type: string } }
        chatter: { type: integer }
        times: { type: array, items: { type: number } }
    ReactionReading:
      type: object
      required: [reading, mean, median, best, early, times]
      properties:
        reading: { const: reaction }
        mean: { type: number }
        median: { type: number }
        best: { type: number }
        early: { type: integer }
        times: { type: array, items: { type: number } }
    Result:
      type: object
      required: [id, device_id, kind, variant, source, at, value, verified, has_verdict, lower_bound, rank,
                 typing_peak_hz, typing_sustained_hz]
      properties:
        id: { type: integer }
        device_id: { type: [integer, "null"] }
        kind: { $ref: "#/components/schemas/TestKind" }
        variant: { type: string, description: As started; a click test by touch has -touch added }
        source: { enum: [device, browser] }
        at: { $ref: "#/components/schemas/Time" }
        value: { type: [number, "null"], description: "The score, hertz, clicks a second, milliseconds, CPI or keys at once" }
        verified: { type: boolean }
        has_verdict: { type: boolean, description: "False with no value, and for a test that was too short to judge" }
        lower_bound: { type: boolean, description: The true rate may be higher than the value }
        rank: { type: [string, "null"], description: A click test's rank or a wheel test's grade }
        next_cps: { type: [number, "null"], description: Where a click test's next division begins }
        typing_peak_hz: { type: [number, "null"], description: From a keyboard's polling test }
        typing_sustained_hz: { type: [number, "null"] }
        answer:
          description: What a test or a check-up concludes about the device's parts, with the next step as things stand now. Left out of lists, and of a result that judges no part
          type: object
          required: [state, sentence, next_step, part, fault]
          properties:
            state: { $ref: "#/components/schemas/State" }
            sentence: { type: string }
            next_step: { type: string }
            part: { type: [string, "null"], description: That the next step is about }
            fault: { $ref: "#/components/schemas/Fault" }
        motion: { $ref: "#/components/schemas/Motion", description: Only in the answer to finishing a test }
        stored_while_paused: { const: true, description: Only in the answer to finishing a test while capture is paused }
        readings: { $ref: "#/components/schemas/Readings", description: Left out of lists }
        plot:
          description: Left out of lists. Pairs of time and interval in milliseconds, thinned to the extremes
          type: array
          items: { type: array, items: { type: number } }
    Results:
      type: object
      required: [results, average, best]
      properties:
        results: { type: array, items: { $ref: "#/components/schemas/Result" } }
        average: { type: [number, "null"], description: "Of the last 20, without those that are unverified, a lower bound or have no verdict" }
        best: { type: [number, "null"], description: "Of all results, with the same exceptions" }
    TestRules:
      type: object
      required: [outsized_on_device, outsized_in_browser, quickest_reaction_ms]
      properties:
        outsized_on_device: { type: number, description: A tick is outsized from this many times the size of both neighbours }
        outsized_in_browser: { type: number }
        fewest_releases: { type: integer, description: Of a stick for a verdict that counts }
        quickest_reaction_ms: { type: number, description: A quicker press is a guess }
    Rank:
      type: object
      required: [name, from_cps, description]
      properties: { name: { type: string }, from_cps: { type: number }, description: { type: string } }

    LiveMessage:
      description: Times are milliseconds on a clock with no fixed start
      oneOf:
        - type: object
          required: [type, device_id, ticks]
          properties:
            type: { const: wheel }
            device_id: { type: integer }
            ticks:
              type: array
              items: { type: object, required: [ms, value], properties: { ms: { type: number }, value: { type: integer } } }
        - type: object
          required: [type, device_id, from_ms, to_ms, counted]
          properties:
            type: { const: glitch }
            device_id: { type: integer }
            from_ms: { type: number }
            to_ms: { type: number }
            counted: { type: boolean, description: False for a doubtful one on a sound wheel }
        - type: object
          description: What the routes on that subject give may differ now
          required: [type]
          properties:
            type: { const: changed }
            subject: { enum: [devices, health, alerts, notes, results, settings, storage, repair] }
