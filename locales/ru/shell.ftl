# Model-translated from en-US. The glossary is in docs/languages.md.

app-name = Sightline
chat-window = Чаты Sightline
chat-untitled = Чат с агентом
terminal-title = Терминал
subagent-title = Субагент
continue-message = Продолжи с того места, где тебя прервали.

built-in-name = Встроенный агент
built-in-mode =
    { $id ->
        [plan] Только чтение
       *[default] Работа
    }
built-in-effort =
    { $id ->
        [low] Малое усилие
        [medium] Среднее усилие
        [high] Большое усилие
       *[default] Обычное усилие
    }
built-in-call =
    { $tool ->
        [read_file] Прочитать { $subject }
        [list_folder] Показать содержимое { $subject }
        [find_files] Найти { $subject }
        [search_files] Искать { $subject }
        [edit_file] Изменить { $subject }
        [write_file] Записать { $subject }
        [plan] Обновить план
        [subagent] Поручить: { $subject }
        [show_capabilities] Перечислить инструменты
       *[run_command] { $subject }
    }
built-in-retrying = Новая попытка через { $seconds } с ({ $attempt }/{ $of }): { $why }
built-in-reset =
    через { $count } { $unit ->
        [hours] { $count ->
            [one] час
            [few] часа
           *[many] часов
        }
        [minutes] { $count ->
            [one] минуту
            [few] минуты
           *[many] минут
        }
       *[seconds] { $count ->
            [one] секунду
            [few] секунды
           *[many] секунд
        }
    }
built-in-compacting = Составляется сводка прежних сообщений, чтобы освободить место…
built-in-empty-reply = Модель дала пустой ответ.
built-in-empty-summary = Модель дала пустую сводку прежних сообщений.
built-in-images-dropped = Модель не принимает изображения и PDF, поэтому прежние пропущены.
sign-in-page-done = Вы вошли в «{ $server }». Можно закрыть эту вкладку и вернуться в Sightline.
awake-reason = Работает агент
sign-in-title = Вход в { $agent }
question-other = Другое

summary-opening = Эта работа начата с агентом { $agent }. Вот сводка той беседы; файлы на диске в том виде, в каком он их оставил.
summary-asked = Мой запрос:
summary-replied = Ответ { $agent }:
summary-left-out = (Здесь пропущено обменов сообщениями: { $count })
summary-files = Файлы, которые он менял:
summary-plan = Его план:
summary-closing = Пожалуйста, продолжи с этого места.

notify-finished = Агент закончил работу.
notify-failed = Ход агента завершился сбоем.
notify-waiting = Агент ждёт вашего ответа.
notify-bell = Терминал требует вашего внимания.
notify-open = Открыть

comment-on-line = К { $path }, строка { $line }:
comment-on-removed = К { $path }, удалённая строка, бывшая строкой { $line }:

export-user = Вы
export-thought = Размышление
export-tool = **{ $title }** ({ $state })
export-subagent = Субагент **{ $title }**, беседа { $id }
export-stopped = Остановлено вами.
export-no-reply = Агент закончил ход без ответа.
export-token-limit = Ответ достиг предельной для модели длины.
export-step-limit = Агент исчерпал лимит шагов на один ход.
export-declined = Агент отказался продолжать.
export-forgotten = Агент не смог восстановить эту беседу и ничего не знал о прежних сообщениях.
export-content-left-out = Агент прислал изображение или другое содержимое, которое здесь опущено.
export-terminal-left-out = Сказанное в терминале здесь опущено.

delete-worktree = Рабочее дерево { $path } остаётся вместе с веткой { $branch }.
delete-continuation = Чат «{ $title }» остаётся. Он продолжен отсюда и начинается со сводки.
delete-agent-copy = Собственная копия агента { $agent } остаётся: Sightline не может её удалить.
delete-agent-archive = Собственная копия агента { $agent } остаётся: он лишь переносит её в свой архив.
delete-damaged = Повреждённый файл { $path } тоже удаляется со всем остальным содержимым.

cli-about = Настольная среда для работы с агентами-программистами
cli-folder = Проект, который нужно открыть с готовым чатом, или ссылка sightline://chat
cli-data-dir = Хранить настройки, чаты, параметры и журналы в DIR
cli-add = Добавить файлы и папки в контекст чата в запущенном приложении
cli-add-paths = Файлы и папки внутри уже открывавшегося проекта
cli-not-running = Sightline с папкой данных { $path } не запущен. Запустите его и откройте проект.
cli-doctor = Показать найденных и отсутствующих агентов, PATH, папку данных и ошибки в настройках
cli-threads = Перечислить все беседы, начиная с новых: id, агент, название, проект и время последнего изменения
cli-export = Вывести одну беседу в формате Markdown
cli-export-id = Id беседы из вывода «sightline threads»
cli-delete = Удалить беседы навсегда, вместе с субагентами и историей отмены
cli-delete-yes = Не спрашивать. Без терминала вопрос не задаётся никогда
cli-delete-question = Удалить навсегда { $count ->
        [1] эту беседу
       *[other] эти беседы ({ $count })
    }? [д/Н]
cli-yes-answers = д да y yes
cli-delete-declined = Ничего не удалено.
cli-sandbox = Выполнить команду в песочнице для агентов и завершиться с её кодом
cli-sandbox-project = Проект, который ей можно изменять
cli-sandbox-command = Программа и её аргументы, после --
cli-risk = Оценить команду как safe, guarded или dangerous, не выполняя её
cli-risk-env = Оценить её для dev (по умолчанию), staging, prod или среды проекта. Любое другое имя считается prod
cli-risk-project = Проект, в котором она выполнялась бы
cli-risk-command = Команда одним аргументом в кавычках или -, чтобы оценить каждую строку ввода
cli-json = Вывести JSON
cli-host-about = Sightline без окна
cli-stdio = Обслуживать клиентов через стандартный ввод и вывод, по одному кадру JSON в строке
cli-model-servers = Где искать локальные модели: массив объектов с полями name, provider и address
cli-types = Вывести типы TypeScript для протокола
cli-write-failed = Не удаётся записать вывод: { $cause }
cli-folder-with-command = Нельзя указать папку вместе с командой.
cli-no-display = Нет дисплея, на котором можно открыть окно: не заданы ни DISPLAY, ни WAYLAND_DISPLAY. Запустите Sightline из графического сеанса.
cli-window-failed = Не удаётся открыть окно: { $cause }

doctor-version = Sightline { $version }
doctor-data-folder = Папка данных: { $path }
doctor-settings = Настройки: { $path }
doctor-no-settings = Настройки: { $path } (файла нет, действуют значения по умолчанию)
doctor-path = PATH: { $path }
doctor-sandbox = Песочница: работает
doctor-sandbox-off = Песочница: работает, но отключена в настройках
doctor-no-sandbox = Песочница: недоступна. { $reason }
doctor-agents = Агенты:
doctor-found = найден: { $name }, путь { $path }
doctor-missing = не найден: { $name }, команда { $command }
doctor-installable = не найден: { $name }, команда { $command }. Установка: { $install }
doctor-built-in = готов: { $name }
doctor-no-model = нет модели: { $name }. Добавьте её в окне или в разделе [models] настроек
doctor-default-agent = Агент по умолчанию: { $agent }
doctor-no-agent = Ни один агент не найден. Установите одного из перечисленных или добавьте своего в настройки.

sandbox-refused = Песочница Sightline отклонила подключение к { $endpoint }. Пользователь может разрешить его, указав hosts = ["{ $endpoint }"] в разделе [sandbox] настроек.
sandbox-refused-socket = Песочница Sightline отклонила подключение к { $path }: это сокет программы за её пределами.
sandbox-unreachable = Песочнице Sightline не удалось подключиться к { $endpoint }: { $cause }
sandbox-proxy-unsupported = схема вашего прокси — { $scheme }, а в песочнице работают только http и socks5
sandbox-proxy-request = Это прокси песочницы Sightline. Запрос должен быть CONNECT или содержать полный адрес http://.
sandbox-hidden-note = Песочница Sightline скрывает то, что здесь лежит. Если это нужно, попросите пользователя дать доступ.
sandbox-sign-failed = Не удалось создать подпись вне песочницы: { $cause }
sandbox-sign-refused = подписываются только коммиты и теги
