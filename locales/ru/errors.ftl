# Model-translated from en-US. The glossary is in docs/languages.md.

error-directory-unreadable = Не удаётся прочитать папку { $path }: { $cause }
error-folder-remote =
    { $place ->
        [wsl] { $path } находится в WSL, где не могут работать агенты, запущенные снаружи. Запустите Sightline для Linux внутри WSL или клонируйте проект на локальный диск.
        [share] { $path } находится в сети, где Windows не может запускать команды агента. Клонируйте или скопируйте проект на локальный диск.
       *[unmounted] { $path } — сетевой адрес. Смонтируйте его и откройте папку, в которую он смонтирован.
    }
error-directory-exists = { $path } уже существует.
error-directory-create-failed = Не удаётся создать { $path }: { $cause }
error-outside-project = { $path } ведёт за пределы проекта. Откройте эту папку как отдельный проект.
error-path-not-text = { $path } нельзя передать агенту: имя не является корректным Unicode. Сначала переименуйте.
error-name-invalid = Имя «{ $name }» не подходит: оно не может быть пустым, «.» или «..» и не может содержать косую черту.
error-entry-exists = { $path } уже существует, поэтому ничего не изменено.
error-into-itself = { $path } нельзя поместить внутрь самого себя.
error-file-failed =
    Не удаётся { $action ->
        [create] создать
        [move] переместить
        [copy] скопировать
        [delete] переместить в корзину
        [save] сохранить
        [open] открыть
       *[read] прочитать
    } { $path }: { $cause }
error-file-not-text = Файл { $path } не является корректным { $encoding }, поэтому здесь он доступен только для чтения. Его байты остаются нетронутыми.
error-file-read-only = Файл { $path } помечен как доступный только для чтения.
error-file-changed = Файл { $path } изменился на диске, поэтому не был сохранён.
error-file-too-large = Файл { $path } больше { $mebibytes } МиБ — предела, до которого Sightline открывает файлы.
error-file-binary = { $path } — двоичный файл.
error-file-is-program = { $path } — программа, и при открытии она запустилась бы. Найдите её командой «Показать в папке».
error-too-many-entries = Число объектов в { $path } превышает { $limit }. Скопируйте это файловым менеджером.
error-cancelled = Отменено.
error-watch-failed = Автообновление выключено; чтобы увидеть внешние изменения, нажмите «Обновить»: { $cause }
error-pattern-invalid = Такой поиск невозможен: { $cause }
error-no-editor = Редактор не найден. Укажите свой в { $file }, например: editor = ["code", "--goto", "{"{"}path{"}"}:{"{"}line{"}"}"]
error-editor-not-found =
    Команда вашего редактора { $command } не найдена.
    Поиск в PATH: { $path }

error-no-agent =
    Ни один агент не найден. Задайте модель встроенному агенту, установите агента или добавьте своего в settings.toml.
    Искомые команды: { $commands }
    Поиск в PATH: { $path }
error-agent-unknown = Этот чат использует агента «{ $agent }», которого нет в { $file }. Добавьте его туда или исправьте файл, если в нём ошибка.
error-agent-not-found =
    { $agent } не запускается: команда { $command } не найдена или не является исполняемой.
    Поиск в PATH: { $path }
error-agent-launch-failed = { $agent } не запускается: { $cause }
error-agent-start-timed-out = Агент { $agent } не ответил за { $seconds } с и был завершён. Проверьте, что его команда запускает его в режиме ACP.
error-agent-exited = Агент { $agent } завершился с кодом { $status }, не закончив работу.
error-agent-crashed =
    Агент { $agent } завершился с кодом { $status }. Его вывод:
    { $stderr }
error-agent-disconnected = Соединение с { $agent } прервано: { $cause }
error-agent-line-too-long = Агент { $agent } прислал сообщение больше { $mebibytes } МиБ и был завершён.
error-agent-signed-out =
    В { $agent } не выполнен вход или срок сеанса истёк. Войдите и повторите попытку.
    Его ответ: { $cause }
error-agent-offline =
    { $agent } не может связаться со своей моделью. Проверьте сеть и повторите попытку.
    Его ответ: { $cause }
error-agent-limited =
    Агент { $agent } исчерпал лимит использования и не сообщает, когда тот сбросится.
    Его ответ: { $cause }
error-agent-limited-until =
    Агент { $agent } исчерпал лимит использования. Сброс: { $reset }.
    Его ответ: { $cause }
error-agent-remark = { $agent }: { $text }
error-agent-refused = Агент { $agent } сообщил об ошибке: { $cause }
error-agent-restore-failed =
    Агент { $agent } не смог восстановить эту беседу: { $cause }
    «Повторить» попробует ещё раз, а при неудаче продолжит без памяти о прежних сообщениях.
error-agent-mode-failed = Агента { $agent } не удалось перевести в режим «{ $mode }», поэтому он завершён: { $cause }
error-agent-need-not-ask = В продакшене агент { $agent } должен спрашивать, прежде чем действовать, а настройки в { $files } позволяют ему действовать без спроса. Уберите их или выберите другую среду.
error-mode-need-not-ask = В продакшене агент должен спрашивать, прежде чем действовать, а про режим «{ $mode }» это неизвестно. Выберите другой режим, агента или среду.
error-terminal-need-not-ask = В продакшене агент должен спрашивать, прежде чем действовать, а Sightline не может добиться этого от терминального интерфейса агента { $agent }. Продолжите в чате или выберите другую среду.
error-agent-silent = Агент { $agent } ничего не присылал { $minutes } мин и был завершён.
error-agent-ignored-stop = Агент { $agent } не отреагировал на остановку и был завершён.
error-agent-cannot-list = { $agent } не умеет перечислять свои беседы или воспроизводить их.
error-choice-gone = { $agent } больше не предлагает «{ $value }» и использует свой вариант.
error-choice-failed = Агент { $agent } не смог переключиться на «{ $value }». { $cause }
error-server-not-remote = В ваших настройках нет MCP-сервера «{ $server }» с url.
error-server-setting-invalid = MCP-сервер «{ $server }» нельзя использовать с такими настройками: { $cause }
error-server-refused-headers = MCP-сервер «{ $server }» не принял ключ из ваших настроек (HTTP 401). Проверьте его headers.
error-server-signed-out = MCP-сервер «{ $server }» требует входа. Войдите на странице «Агенты» в Sightline.
error-server-scope-missing = MCP-серверу «{ $server }» для этого нужно больше прав. Войдите заново на странице «Агенты» в Sightline.
error-server-sign-in-failed = Не удалось войти в «{ $server }»: { $cause }
error-server-refresh-failed = Не удалось продлить вход в MCP-сервер «{ $server }», он сохранён для следующей попытки: { $cause }
error-server-revoke-failed = Sightline удалил свои токены для «{ $server }», но сервер их не отозвал: { $cause }
error-server-failed = MCP-сервер «{ $server }» не запустился, поэтому его инструментов нет: { $cause }
error-server-stopped = MCP-сервер «{ $server }» перестал отвечать; при следующем вызове будет новая попытка: { $cause }
error-server-slow = MCP-сервер «{ $server }» долго запускается. Пока он не готов, его инструментов нет.
error-tools-outdated = Инструменты этого чата изменились, но до перезапуска у агента остаётся прежний список, а перезапуск прервал бы его фоновую работу или потерял бы разговор. Остановите его процессы или начните новый чат.
error-server-junk = MCP-сервер «{ $server }» прислал данные не в формате MCP или слишком много данных. Непригодное пропущено.
error-server-message-too-large = MCP-сервер «{ $server }» прислал сообщение больше 16 МиБ, и оно отброшено. Вызов мог быть выполнен.
error-gateway-failed = Не удаётся предложить агенту ваши MCP-серверы: { $cause }
error-model-none = У встроенного агента нет модели для этого чата. Добавьте её или выберите другую.
error-model-key-missing = Для { $model } нет API-ключа. Введите его и повторите попытку.
error-model-key-unset = Ключ для { $model } должен быть в переменной { $variable }, но она не задана. Задайте её в стартовом файле оболочки и перезапустите Sightline или измените api_key_env в settings.toml.
error-model-key-wrong =
    API-ключ отклонён. Введите действующий и повторите попытку.
    { $cause }
error-model-unknown =
    У провайдера нет модели «{ $model }». Выберите другую или скачайте её на свой локальный сервер.
    { $cause }
error-model-unreachable =
    Модель недоступна. Запустите её сервер или проверьте сеть и повторите попытку.
    { $cause }
error-model-unavailable =
    У провайдера модели сбой. Повторите попытку позже или выберите другую модель.
    { $cause }
error-model-cut-off =
    Ответ модели оборвался. Полученная часть сохранена.
    { $cause }
error-model-overflow =
    Это не помещается в контекстное окно модели. Отправьте меньше или выберите модель с окном побольше.
    { $cause }
error-model-rejected =
    Провайдер модели отклонил запрос.
    { $cause }
error-model-address-invalid = Адрес должен начинаться с http:// или https://.
error-model-unnamed = Выберите модель или введите её имя.
error-keychain-failed =
    Системная связка ключей недоступна, а больше Sightline нигде ключи не хранит. Разблокируйте её или поместите ключ в переменную окружения и укажите её в api_key_env в settings.toml.
    { $cause }
error-project-untrusted = В { $path } есть хуки, серверы или правила для агентов, которым вы ещё не доверились.
error-agent-not-installable = { $agent } запускается командой из ваших настроек, поэтому Sightline его не устанавливает.
error-install-failed =
    Установка не удалась, ничего не изменено.
    { $cause }
error-node-download-failed = Не удалось скачать Node.js: { $cause }. Повторите попытку или установите Node.js 22 самостоятельно.
error-agent-incomplete = Агенту нужны имя, в котором есть буква или цифра, и команда — каждое в одну строку.
error-agent-exists = Агент «{ $id }» уже есть. Выберите другое имя.
error-sign-in-gone = Агент больше не предлагает этот способ входа. Проверьте его снова.
error-login-shell-failed = Ваша оболочка { $shell } не сообщила своё окружение, поэтому агенты получают окружение Sightline: { $cause }
error-login-shell-timed-out = Ваша оболочка { $shell } не запустилась за { $seconds } с, поэтому агенты получают окружение Sightline. Поищите в её стартовых файлах то, что вызывает ожидание.

error-interrupted = Прервано: Sightline или эту вкладку закрыли до того, как агент закончил.
error-thread-panicked = В этой беседе произошла внутренняя ошибка Sightline, и агент был остановлен. Всё сохранённое осталось на месте.
error-agent-can-start = Раньше агент не смог запуститься. Теперь у него есть всё, чего не хватало.
error-nothing-to-retry = Повторно отправлять нечего.
error-thread-busy = Агент ещё работает. Дождитесь его или сначала остановите.
error-thread-begun = Этот чат уже начат со своим агентом. Чтобы выбрать другого, начните новый чат.
error-thread-missing = Этого чата больше нет.
error-thread-unknown = Беседы с id «{ $id }» нет. Их список выводит «sightline threads».
error-thread-not-chat = Это можно сделать только в чате, а здесь терминал или субагент.
error-thread-is-subagent = { $id } — это субагент, он удаляется только вместе со своей беседой, { $parent }.
error-deletion-unfinished = Беседа удалена, но часть её текста может оставаться в папке данных. Sightline повторяет попытку каждый час и при каждом запуске. { $cause }
error-agent-copy-kept = Беседа удалена, но агент { $agent } не смог удалить свою копию. { $cause }
error-title-invalid = Название — это одна строка длиной от 1 до { $limit } символов.
error-query-too-long = Поисковый запрос может содержать до { $limit } символов.
error-tab-invalid = Сохранённые данные вкладки повреждены или не соответствуют её беседе.
error-project-unavailable = Папка проекта { $path } недоступна: { $cause }
error-project-missing = Этот проект больше не известен. Откройте его папку снова.
error-queue-full = В очереди может быть до { $limit } сообщений. Уберите одно или дождитесь отправки.
error-subagent-failed = Субагент завершился с ошибкой. { $cause }
error-queued-gone = Этого сообщения больше нет в очереди.
error-command-goes-alone = Слэш-команда отправляется без меток и вложений, а в этом сообщении они есть. Отправьте команду отдельным сообщением.
error-attachment-too-large = Файл { $name } слишком велик для вложения: предел — { $mebibytes } МиБ. Если он в проекте, добавьте его в контекст чата.
error-attachment-not-file = { $name } — не файл, поэтому прикрепить его нельзя. Папку проекта можно добавить в контекст чата.
error-attachment-refused =
    { $agent } не принимает { $kind ->
        [image] изображения
        [audio] аудио
        [file] вложения
       *[binary] вложения, кроме изображений, PDF и текста в UTF-8
    }. Уберите { $name }, чтобы отправить это сообщение. Файл из проекта можно добавить в контекст чата.
error-too-many-attachments = В сообщении может быть до { $limit } вложений.
error-in-no-project = { $path } не относится ни к одному проекту. Сначала откройте его проект в Sightline.
error-message-empty = Отправлять нечего. Сначала напишите сообщение.
error-message-too-long = Сообщение может содержать до { $limit } символов. Сохраните текст в файл и добавьте его в контекст чата.
error-approval-gone = Агент больше не ждёт этого ответа.
error-too-early = Этот запрос опасен, поэтому разрешить его можно только через { $seconds } с после первого показа карточки.
error-asked-too-late = Агент запросил разрешение после окончания своего хода и получил отказ: { $request }
error-grant-misses = Это не покрывает данный запрос. Оставьте предложенные слова.
error-grant-only-for-chat = В продакшене «Разрешать всегда» действует только в этом чате и только 30 минут.
error-context-invalid = В таком виде это использовать нельзя: { $parts }. Каждое значение — одна строка, тип — простые слова, а маршрут начинается с /.
error-rules-changed = Правила проекта снова изменились. Просмотрите их ещё раз.
error-link-unknown = Sightline открывает только ссылки, начинающиеся с sightline://chat.
error-link-too-long = Ссылка может занимать до { $limit } байт.
error-answer-invalid =
    В поле «{ $field }» нужно указать { $expected ->
        [number] число
        [integer] целое число
       *[answer] ответ
    }.
error-answer-too-small =
    { $measure ->
        [length] Число символов в поле «{ $field }»
        [choices] Число вариантов в поле «{ $field }»
       *[value] Значение поля «{ $field }»
    } должно быть не меньше { $bound }.
error-answer-too-large =
    { $measure ->
        [length] Число символов в поле «{ $field }»
        [choices] Число вариантов в поле «{ $field }»
       *[value] Значение поля «{ $field }»
    } должно быть не больше { $bound }.

error-snapshot-slow = Файлы проекта не удалось скопировать за { $seconds } с. Первая копия большого проекта занимает больше времени и продолжается в фоне.
error-project-too-large = Неигнорируемых файлов в проекте больше { $entries }. Внесите в .gitignore то, чему отмена не нужна.
error-history-full = Нет места для копии файлов проекта. Освободите место на диске, где находится папка данных Sightline.
error-changes-pending = Изменения ещё определяются и появятся на панели «Изменения».
error-turn-gone = Нужные для этого копии больше не хранятся.
error-diff-gone = Эти различия устарели. Откройте их снова.
error-not-changed = В { $path } здесь больше нет изменений.
error-plan-outdated = Файл { $path } изменился после предпросмотра, поэтому ничего не изменено. Просмотрите его снова.
error-in-the-way = По пути { $path } теперь что-то другое, поэтому ничего не изменено. Уберите это или исключите этот файл.
error-large-in-the-way = { $path } теперь больше { $mebibytes } МиБ, поэтому отмена не может сохранить его копию. Переместите его, и прежнюю версию можно будет вернуть.
error-database-open = База данных { $path } открыта в какой-то программе. Сначала остановите её.
error-database-needs-undo = { $path } — база данных, и вернуть её можно только вместе с журналом. Отметьте её в окне отмены хода.
error-revert-overlaps = Более поздние изменения в { $path } пересекаются с этими, поэтому откат не выполнен. «Отменить ход» покажет обе версии.
error-reverted-already = В { $path } этого изменения уже нет.
error-undo-cut-short = Sightline завершился посреди отмены в { $path }. Файлы возвращены в состояние до этой отмены.
error-undo-half-done = Отмена не удалась, и некоторые файлы не получилось вернуть в прежнее состояние. Sightline хранит их и повторит попытку при следующем запуске. { $cause }
error-too-many-comments = В сообщении может быть не больше { $limit } комментариев. Сначала отправьте эти.

error-git-missing = Git не установлен или не найден в PATH.
error-git-failed = Ошибка git: { $cause }
error-no-repository = { $path } не находится в репозитории git.
error-no-remote = Отправлять некуда: удалённый репозиторий не задан. Добавьте его командой «git remote add».
error-head-detached = Ни одна ветка не выбрана. Сначала переключитесь на ветку.
error-command-failed = Команда «{ $command }» завершилась ошибкой ({ $cause }).
error-commit-empty = Для коммита нужны сообщение и хотя бы один файл.
error-commit-conflicted = В { $path } остались маркеры конфликта. Разрешите конфликт, затем создайте коммит.
error-commit-partial = Git коммитит слияние только целиком, поэтому нужно отметить и { $path }.
error-commit-interrupted = Работа Sightline прервалась во время коммита в { $path }. Коммит не создан, файлы остались прежними.
error-merge-empty = Ничего не слито: в { $branch } нет коммитов, которых нет в { $into }. Сначала создайте коммит с изменениями.
error-merge-unfinished = В { $path } не завершено слияние. Завершите его коммитом или выполните «git merge --abort».
error-merge-interrupted = Работа Sightline прервалась во время слияния { $branch }. Ничего не слито, в { $path } всё осталось прежним.
error-branch-invalid = Git не принимает «{ $name }» как имя ветки.
error-branch-exists = Ветка «{ $name }» уже есть. Выберите другое имя.
error-setup-failed = Рабочее дерево создано, но его подготовка не завершилась. { $cause }
error-worktree-changed = Рабочее дерево изменилось после вашего просмотра, поэтому не удалено. Просмотрите его снова.

error-no-terminal = У { $agent } нет известного Sightline терминального интерфейса. Укажите его как «terminal» в настройках агента.
error-no-terminal-resume = Sightline не знает, как { $agent } возобновляет беседу в терминале. Укажите это как «terminal_resume» в настройках агента.
error-terminal-not-found =
    Терминал не запускается: команда { $command } не найдена или не является исполняемой.
    PATH при запуске: { $path }
error-terminal-failed = Терминал не может запустить { $command }: { $cause }
error-terminal-not-running = Терминал не запущен. Сначала запустите его.
error-path-has-controls = { $path } нельзя вставить в командную строку: в имени есть управляющий символ. Сначала переименуйте.

error-process-missing = Этого процесса больше нет в списке.
error-process-running = Процесс ещё работает. Сначала остановите его.
error-process-command-empty = Не указана команда для запуска.
error-process-command-invalid = Команда не может быть длиннее { $kibibytes } КиБ или содержать символ NUL.
error-process-limit = В этом проекте достигнут предел числа работающих процессов ({ $limit }). Сначала остановите один из них.
error-process-not-started = Не удаётся запустить команду в { $folder }: { $cause }
error-process-not-movable = Команда уже завершилась, поэтому её нельзя перевести в фон.
error-scripts-unreadable = Не удаётся прочитать скрипты из { $file }: { $cause }

error-sandbox-off = Песочница для этого проекта выключена.
error-sandbox-not-for-agent = { $agent } работает вне песочницы. Чтобы изолировать его, укажите для него sandbox = true в настройках.
error-hooks-untrusted = Хук git появился или изменился. Просмотрите его и подтвердите доверие, прежде чем он запустится.
error-sandbox-unsupported = У Sightline нет песочницы для этой системы.
error-sandbox-untested = Песочница для macOS ни разу не запускалась, поэтому выключена. Чтобы попробовать её, укажите enabled = true в разделе [sandbox] настроек.
error-sandbox-missing = Песочнице нужен bubblewrap, а он не установлен. Установите пакет bubblewrap вашей системы.
error-sandbox-forbidden = Эта система не позволяет bubblewrap создавать пространства имён. Так часто бывает в контейнерах, а в Ubuntu для этого нужен профиль AppArmor. { $cause }
error-sandbox-failed = Песочница не запустилась: { $cause }
error-sandbox-unsound = Песочница не используется: в этой системе она не прошла проверку «{ $check }».
error-sandbox-misconfigured = Песочница не запустилась: из-за ошибки в настройках могло бы остаться видимым то, что вы скрыли. Сначала исправьте настройки.
error-sandbox-hides-project = Песочница скрывает { $path }, поэтому работать там из неё нельзя.

error-link-refused = Адрес { $address } не открыт: открываются только веб-ссылки и почтовые адреса.
error-open-failed = Не удаётся открыть { $address }: { $cause }

error-settings-unreadable = Не удаётся прочитать { $file }: { $cause }
error-settings-not-text = { $file }, строка { $line }: некорректный { $encoding }. Сохраните файл в UTF-8; до тех пор он не действует целиком.
error-settings-syntax = { $file }, строка { $line }: { $cause }. Пока это не исправлено, файл не действует целиком.
error-settings-unknown-key = { $file }, строка { $line }: настройки «{ $key }» не существует. Проверьте написание и раздел.
error-settings-repeated-key = { $file }, строка { $line }: «{ $key }» повторяет прежний ключ в другом написании. Удалите один из них.
error-settings-wrong-type =
    { $file }, строка { $line }: значением «{ $key }» должно быть следующее: { $expected ->
        [list] список строк в кавычках, например ["one", "two"]
        [table] раздел или таблица
        [provider] "anthropic", "openai", "gemini", "ollama" или "openai-compatible"
        [variable] имя переменной окружения, а не сам ключ
        [address] адрес в кавычках, начинающийся с http:// или https://
        [count] целое число больше 0
        [switch] true или false без кавычек
       *[text] текст в кавычках
    }.
error-settings-wrong-entry =
    { $file }, строка { $line }: вместо «{ $entry }» нужен { $expected ->
        [host] хост, например "shop.example", "*.shop.example" или "localhost:5432"
        [item] путь без подстановочных знаков, например "~/private", или переменная, например "$NPM_TOKEN"
       *[path] путь без подстановочных знаков и переменных, например "~/datasets"
    }.
error-settings-no-command = { $file }, строка { $line }: агенту «{ $agent }» нужна команда.
error-settings-unknown-agent = { $file }, строка { $line }: в default_agent указан «{ $agent }», но такого агента нет.
error-settings-unknown-model = { $file }, строка { $line }: в default_model указана «{ $model }», но такой модели нет.
error-settings-model-incomplete = { $file }, строка { $line }: для модели «{ $model }» нужно задать { $key }.
error-settings-server-unclear = { $file }, строка { $line }: для MCP-сервера «{ $server }» нужно задать либо command, либо url.
error-settings-server-invalid = { $file }, строка { $line }, MCP-сервер «{ $server }»: { $cause }
error-setting-refused =
    Ничего не сохранено. «{ $key }»: { $expected ->
        [address] нужен адрес, начинающийся с http:// или https://
        [variable] нужно имя переменной окружения, а не сам ключ
        [variables] в каждой строке должно быть ИМЯ=значение
        [count] нужно целое число больше 0
        [command] нужна команда
        [provider] нужен провайдер
        [model] нужно имя модели
        [base_url] нужен адрес
        [server] нужна либо команда, либо адрес, но не то и другое
        [known] такое имя неизвестно
       *[other] такое значение недопустимо
    }.
error-settings-in-the-way = В { $file } есть ошибка, которую нужно сначала исправить, поэтому файл не изменён.
error-preferences-set-aside = Файл параметров был повреждён, поэтому действуют значения по умолчанию. Он сохранён как { $file }.

error-rules-not-text = { $file }, строка { $line }: некорректный { $encoding }. Сохраните файл в UTF-8.
error-rules-syntax = { $file }, строка { $line }: { $cause }.
error-rules-wrong-type =
    { $file }, строка { $line }: значением «{ $key }» должно быть следующее: { $expected ->
        [list] список в квадратных скобках
        [switch] true или false
        [path] путь без подстановочных знаков
        [table] раздел или таблица
       *[text] текст в кавычках
    }.
error-rules-missing-key = { $file }, строка { $line }: в этой записи нужен ключ «{ $key }».
error-rules-unknown-tier = { $file }, строка { $line }: «{ $value }» — не уровень. Укажите dev, staging или prod.
error-rules-unknown-risk = { $file }, строка { $line }: «{ $value }» — не степень риска. Укажите safe, guarded или dangerous.
error-rules-fixed-tier = { $file }, строка { $line }: среда «{ $id }» встроенная, и её уровень изменить нельзя.
error-input-unreadable = Не удаётся прочитать ввод: { $cause }

error-data-folder-unusable = Не удаётся использовать папку данных { $path }: { $cause }
error-data-folder-rewritten = Папка данных { $path } или база данных в ней была удалена во время работы Sightline. Ваши чаты, история отмены и настройки записаны туда заново. Удалённые вместе с ней рабочие деревья и установленных агентов вернуть нельзя. Чтобы начать с чистого листа, выйдите из Sightline, прежде чем удалять папку.
error-data-folder-gone = Папка данных { $path } удалена, и Sightline пока не может записать её заново. Попытки продолжаются; перед выходом экспортируйте нужные чаты. { $cause }
error-database-replaced = Во время работы Sightline место его базы данных заняла другая; она оставлена как есть. Чаты этого окна теперь сохраняются в { $file }. Чтобы открыть их при следующем запуске, выйдите и переименуйте этот файл в sightline.db.
error-database-unusable = Не удаётся открыть { $path }: { $cause }. Файл не тронут; уберите его, чтобы начать без его чатов.
error-database-newer = Файл { $path } записан более новой версией Sightline и не тронут. Обновите Sightline или выберите другую папку через --data-dir.
error-database-restored =
    База данных была повреждена ({ $cause }), поэтому Sightline запущен с резервной копии, сделанной { $minutes ->
        [0] меньше минуты
        [one] { $minutes } минуту
        [few] { $minutes } минуты
       *[many] { $minutes } минут
    } назад. Повреждённый файл сохранён как { $file }.
error-database-lost = База данных была повреждена ({ $cause }), а исправной резервной копии нет, поэтому Sightline запущен без чатов. Повреждённый файл сохранён как { $file }.
error-database-damaged = База данных повреждена ({ $cause }). Экспортируйте недавнее и перезапустите Sightline: он вернётся к последней резервной копии.
error-storage-failed = Sightline не может прочитать или сохранить свои данные: { $cause }
error-instance-unreachable = Другой Sightline использует { $path }, но не отвечает: { $cause }
error-bad-request = Sightline не понял запрос из собственного окна: { $cause }
error-data-folder-in-use = Папку { $path } использует другой Sightline. Закройте его или выберите другую папку данных.
error-version-mismatch = Клиент использует версию { $client } протокола Sightline, а хост — версию { $host }. Обновите более старую.
error-handshake-missing = Клиент отправил команду до подключения к Sightline.
error-device-invalid = Идентификатор устройства может содержать только строчные латинские буквы, цифры и дефисы; допустимая длина — от 1 до { $limit }.
error-command-forbidden = Этому клиенту недоступна команда «{ $command }»: для неё нужна область доступа «{ $scope }».
error-client-unavailable = Для этого нужно окно, но ни одно не подключено.
error-client-failed = Окну не удалось это сделать: { $cause }

## Causes that Sightline words itself. The others come from the system or an agent.

cause-not-absolute = путь должен быть полным, от корня или диска
cause-bad-name = имя не может быть пустым, «.» или «..» и не может содержать косую черту
cause-not-a-file = это не обычный файл
cause-over-one-mebibyte = он больше 1 МиБ
cause-no-answer = нет ответа
cause-empty-file = файл пуст или отсутствует
cause-database-read = базу данных читает другая программа
cause-not-file = это не файл
cause-no-home = у этого пользователя нет домашней папки
cause-shell-ended = она завершилась, не выполнив команду
cause-output-closed = он закрыл свой вывод
cause-display-unreachable = дисплей не отвечает. Проверьте DISPLAY или WAYLAND_DISPLAY.
cause-no-session = он не выдал id беседы
cause-no-node-build = для этой системы нет сборки
cause-checksum = файл не совпадает со своей контрольной суммой
error-agent-flooded =
    { $agent } превысил предел ({ $what ->
        [message] МиБ в одном ответе
        [steps] шагов за один ход
       *[turn] МиБ за один ход
    }: { $limit }) и был остановлен.
error-file-filtered = { $path } хранится через фильтр репозитория «{ $filter }», который Sightline не запускает. Чтобы сравнить или восстановить файл, воспользуйтесь git.
error-git-too-old = Sightline нужен git 2.31 или новее: в нём можно отключить собственные программы репозитория.
error-preferences-restored = Файл параметров был повреждён, поэтому действует его резервная копия, а глаз выключен. Он сохранён как { $file }.
error-history-set-aside = История отмены была повреждена ({ $cause }), поэтому прежние ходы отменить нельзя. Повреждённый файл сохранён как { $file }.
error-storage-frozen = Диск с папкой данных заполнен или доступен только для чтения ({ $cause }). Чаты можно читать и копировать, но ничего не сохранится, пока вы не исправите это и не перезапустите Sightline.
cause-no-command = Команда { $command } не найдена.
cause-server-silent = Он не ответил за { $seconds } с.
cause-server-closed = Он закрыл соединение.
cause-server-version = Он не поддерживает ни одну известную Sightline версию MCP, только { $versions }.
cause-server-pages = В его списке инструментов больше { $pages } страниц.
cause-header-name = имя заголовка может содержать только буквы, цифры и дефисы, например Authorization.
cause-header-reserved = заголовок { $header } Sightline задаёт сам.
cause-header-lines = заголовок { $header } содержит перенос строки или другой управляющий символ.
cause-header-variable = переменную в заголовке { $header } нужно записать как ${"{"}NAME{"}"}.
cause-header-masked = в заголовке { $header } вместо маски нужно настоящее значение.
cause-needs-key = «{ $key }» действует только вместе с «{ $needed }».
cause-port-invalid = callback_port должен быть числом от 1 до 65535.
cause-variable-unset = переменная { $variable } не задана в вашей оболочке входа.
cause-variable-lines = переменная { $variable } содержит перенос строки или другой управляющий символ.
cause-sign-in-denied = в браузере отказано в доступе.
cause-sign-in-state = ответ браузера относится к другому входу (не совпадает state).
cause-sign-in-issuer = ответ браузера пришёл не от того сервера авторизации, к которому был запрос.
cause-sign-in-timed-out = браузер не ответил за { $minutes } мин.
cause-sign-in-not-offered = сервер не предлагает вход через OAuth. Укажите для него ключ в headers в настройках.
cause-sign-in-no-registration = сервер не регистрирует приложения сам. Зарегистрируйте приложение и укажите его client_id в настройках.
cause-sign-in-insecure = адрес { $address } небезопасен для входа. Допустим только https, а http — если MCP-сервер находится на этом компьютере.
cause-sign-in-port = не удаётся открыть порт { $port } для ответа браузера: { $reason }
cause-answer-too-large = ответ сервера слишком велик.
cause-server-said = сервер ответил: «{ $answer }».
cause-no-keychain = Её нет.

loosening-rule-added = «{ $subject }» получает оценку { $level }.
loosening-rule-removed = Правило «{ $subject }» удалено или ослаблено.
loosening-tier-lowered = Среда «{ $subject }» считается уровнем { $level }.
loosening-target-added = Команда, в которой упомянуто { $subject }, оценивается на уровне { $level }.
loosening-target-removed = { $subject } больше не цель на уровне { $level }.
loosening-sandbox-off = Песочница выключается.
loosening-sandbox-optional = Песочница больше не обязательна.
loosening-sandbox-host = Агенты могут подключаться к { $subject }.
loosening-sandbox-writable = Агенты могут записывать в { $subject }.
loosening-sandbox-visible = Агенты могут читать { $subject }.

sandbox-appeared = Пока работала песочница, появился { $path }. Такой файл может запускать код за её пределами, поэтому просмотрите его, прежде чем продолжать.
sandbox-set-aside = Команда создала файл, который может запускать код за пределами песочницы. Он переименован в { $path }; верните ему прежнее имя, если он нужен.
sandbox-removed = Файл { $path } удалён: из-за него git читал бы настройки, которые можно изменить из песочницы.
sandbox-unsearched = В { $path } слишком много файлов, и песочница проверила не все. Секретные файлы в глубине папки могут быть доступны для чтения.
sandbox-project-on-path = Папка { $path } входит в PATH, но остаётся доступной для записи, потому что это сам проект.
sandbox-stopped = Песочница остановлена, потому что не могла и дальше защищать ваши файлы: { $cause }
sandbox-keychain = Песочница скрывает системную связку ключей. Если агент хранит данные входа там, переключите его на файл (Codex: cli_auth_credentials_store = "file") и войдите снова или выключите песочницу для этого проекта.
sandbox-blocked-read-only = В песочнице Sightline путь { $subject } доступен только для чтения, потому что он вне проекта.
sandbox-blocked-protected = В песочнице Sightline путь { $subject } доступен только для чтения, потому что его содержимое выполняют программы за её пределами.
sandbox-blocked-hidden = Песочница Sightline скрывает { $subject }: там могут быть секретные или личные данные.
sandbox-blocked-masked = В файле { $subject } есть секреты. В песочнице Sightline они замаскированы, а сам файл нельзя изменить.
sandbox-blocked-socket = Песочница Sightline скрывает { $subject }: это сокет программы за её пределами.
sandbox-blocked-variable = Песочница Sightline не передаёт переменную { $subject }, потому что в ней секрет.
