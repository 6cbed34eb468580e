# Model-translated from en-US. The glossary is in docs/languages.md.

## Everywhere

add = Добавить
cancel = Отмена
choice = { $what }: { $name }
no = Нет
yes = Да
check-again = Проверить снова
close = Закрыть { $name }
copied = Скопировано
create = Создать
dismiss = Скрыть
loading = Загрузка…
open = Открыть
retry = Повторить
unexpected = В окне произошла ошибка: { $cause }

## The window

welcome-title = Добро пожаловать в Sightline
welcome-text = Откройте проект, укажите на его файлы и обсудите их с агентом-программистом.
open-folder = Открыть папку
recent = Недавние проекты
project-choice = Проект: { $name }
sidebar = Боковая панель
resize-sidebar = Ширина боковой панели
panes = Панели
files = Файлы
threads = Беседы
chat = Чат
appearance = Оформление
theme =
    { $theme ->
        [light] Светлая
        [dark] Тёмная
       *[system] Тема системы
    }
density =
    { $density ->
        [touch] Просторно, для касаний
        [compact] Компактно, для мыши
       *[automatic] Плотность по типу устройства
    }
branch = В ветке { $name }

## Actions, the palette and the menu bar of macOS

palette = Палитра команд
palette-search = Найти действие
palette-nothing = Действий с такими словами нет.
palette-tab = Перейти к вкладке
palette-this-tab = Эта вкладка
action-search-names = Искать файлы по имени
action-search-contents = Искать в файлах
action-find = Найти в открытом файле
action-save = Сохранить открытый файл
action-add-file = Добавить открытый файл в контекст чата
action-refresh = Обновить файлы
action-collapse = Свернуть все папки
action-message = Перейти к полю сообщения
action-stop = Остановить агента
action-oldest-card = Перейти к самой ранней ожидающей карточке
action-eye =
    { $on ->
        [true] Не делиться видом экрана
       *[false] Делиться видом экрана
    }
action-spoken-terminals =
    { $on ->
        [true] Отключить чтение с экрана в терминалах
       *[false] Включить чтение с экрана в терминалах
    }
action-tools = Показать инструменты этого чата
action-undo-turn = Отменить последний ход…
action-next-tab = Следующая вкладка
action-previous-tab = Предыдущая вкладка
action-tab-right = Сдвинуть вкладку вправо
action-tab-left = Сдвинуть вкладку влево
action-close-tab = Закрыть вкладку
action-show = Показать панель «{ $pane }»
action-zoom-in = Увеличить масштаб окна
action-zoom-out = Уменьшить масштаб окна
action-zoom-reset = Сбросить масштаб
quit = Выйти из Sightline
quit-busy-title =
    { $count ->
        [1] Выйти, хотя во вкладке ещё идёт работа?
        [one] Выйти, хотя в { $count } вкладке ещё идёт работа?
        [few] Выйти, хотя в { $count } вкладках ещё идёт работа?
       *[many] Выйти, хотя в { $count } вкладках ещё идёт работа?
    }
quit-busy-text = Всё, что там выполняется, будет остановлено. Беседы и черновики сохранятся.
quit-busy-yes = Остановить и выйти
quit-processes-title =
    { $count ->
        [1] Выйти, хотя процесс ещё работает?
       *[other] Выйти, хотя процессы ({ $count }) ещё работают?
    }
quit-processes-text = Всё перечисленное будет остановлено. Беседы и черновики сохранятся.
quit-unsaved-title = Выйти и потерять несохранённое?
quit-unsaved-text = Последний текст в этих вкладках не удалось записать на диск. Освободите место или сначала скопируйте текст.
quit-unsaved-yes = Всё равно выйти
menu =
    { $id ->
        [file] Файл
        [edit] Правка
        [view] Вид
        [chat] Чат
        [window] Окно
        [help] Справка
       *[app] Sightline
    }
menu-role =
    { $role ->
        [services] Службы
        [hide] Скрыть Sightline
        [hide-others] Скрыть остальные
        [show-all] Показать все
        [undo] Отменить
        [redo] Повторить
        [cut] Вырезать
        [copy] Скопировать
        [paste] Вставить
        [select-all] Выбрать все
        [minimize] Свернуть
        [maximize] Изменить масштаб
       *[fullscreen] Полноэкранный режим
    }

## Settings and Help

settings = Настройки
language = Язык
language-system = Язык системы
theme-label = Тема
density-label = Плотность
zoom = Масштаб
settings-file = Файл настроек
settings-file-text = Всё, что ниже, сразу сохраняется в { $file }. Ваши комментарии в нём остаются, а ваши правки видны здесь.
settings-edit = Изменить settings.toml
settings-broken = В файле ошибка, из-за которой его нельзя прочитать. Исправьте её, и настройки появятся здесь.
settings-built-in = Встроенный агент
settings-keys = Ключи и проверки
settings-add =
    { $section ->
        [agents] Добавить агента
        [models] Добавить модель вручную
       *[mcp] Добавить MCP-сервер
    }
setting =
    { $key ->
        [default_agent] Агент по умолчанию
        [default_model] Модель по умолчанию
        [editor] Редактор
        [roles] Роли, по одной в строке
        [max_entries] Максимум папок в окне выбора
        [timeout_seconds] Ожидание инструмента, секунд
        [max_attempts] Попыток вызова инструмента
        [name] Имя
        [command] Команда
        [args] Аргументы, по одному в строке
        [env] Переменные, по одной паре ИМЯ=значение в строке
        [terminal] Команда для терминала и аргументы, по одному в строке
        [terminal_resume] Команда возобновления в терминале, по одной части в строке
        [provider] Провайдер
        [model] Модель
        [base_url] Адрес, если он нестандартный
        [api_key_env] Переменная с ключом
        [headers] Заголовки, по одному «Имя: значение» в строке
        [client_id] ID клиента
        [client_secret_env] Переменная с секретом клиента
        [scopes] Области доступа, по одной в строке
        [callback_port] Порт для ответа браузера
       *[url] Адрес, вместо команды
    }
setting-editor-hint = Программа и её аргументы, по одному в строке. Вместо {"{"}path{"}"} и {"{"}line{"}"} подставляются значения.
setting-headers-hint = Ключ можно взять из переменной, например Authorization: Bearer ${"{"}SHOP_TOKEN{"}"}
setting-oauth = Параметры входа, которые нужны редко
setting-first-found = Первый найденный
setting-first-listed = Первая в списке
setting-locked = Это можно изменить только в файле: здесь потерялись бы точные пробелы.
setting-saved = Сохранено
setting-edit = Изменить { $name }
setting-remove-text = Запись будет удалена из settings.toml.
setting-id = ID
setting-id-hint =
    { $section ->
        [agents] Короткое имя. Для известного агента, например claude, меняются только заполненные поля.
       *[other] Короткое имя, по которому на запись ссылаются другие настройки.
    }
setting-id-invalid = Укажите ID, который ещё не занят.
setting-blank = Заполните хотя бы одно поле.
help = Справка
help-version = Sightline { $version }
help-releases = Выпуски
command-add = Добавить команду «sightline»
command-added =
    { $found ->
        [true] Команда «sightline» находится в { $folder }.
       *[false] Команда «sightline» находится в { $folder }. Добавьте эту папку в PATH.
    }
help-command = Командная строка
help-command-text = Командой «sightline» можно из терминала или редактора открыть папку или добавить файл в чат.
help-shortcuts = Сочетания клавиш
diagnostics = Диагностика
diagnostics-text = Сведения для отчёта об ошибке: версии, агенты, модели и ошибки в настройках. Ключей, переменных, аргументов, чатов и журналов в них нет.
diagnostics-copy = Скопировать диагностику
diagnostics-show = Что копируется

## The folder picker

picker-path = Путь
picker-path-placeholder = Введите или вставьте путь
picker-browse = Обзор
picker-crumbs = Родительские папки
picker-home = Домашняя папка
picker-drives = Диски
picker-filter = Фильтр по имени
picker-hidden = Показать скрытые
picker-folders = Папки
picker-empty = Здесь нет папок
picker-no-match = Подходящих папок нет
picker-truncated = Список неполный. Чтобы найти остальное, отфильтруйте по имени.
picker-new-name = Имя новой папки
picker-system = Системный диалог…
new-folder = Новая папка

## Files

folder-empty = Пустая папка
actions-for = Действия: { $name }
add-to-context = Добавить в контекст чата
added-to-context = Добавлено в контекст чата: { $name }
added-to-terminal = Путь к { $name } вставлен в терминал
open-in-editor = Открыть в моём редакторе
reveal = Показать в папке
copy-path = Скопировать путь
copy-paths = Скопировать пути
new-file = Новый файл
rename = Переименовать
rename-title = Переименовать { $name }
name = Имя
in-folder = В папке { $folder }
move = Переместить
move-title =
    Куда переместить { $count ->
        [1] { $name }
        [one] { $count } объект
        [few] { $count } объекта
       *[many] { $count } объектов
    }
move-here = Переместить сюда
moved =
    Перемещено в { $folder }: { $count ->
        [1] { $name }
        [one] { $count } объект
        [few] { $count } объекта
       *[many] { $count } объектов
    }
download = Скачать
download-title =
    Куда сохранить копию { $count ->
        [1] { $name }
        [one] { $count } объекта
        [few] { $count } объектов
       *[many] { $count } объектов
    }
download-here = Сохранить здесь
copying = Копирование…
moving = Перемещение…
deleting = Перемещение в корзину…
copied-as = Скопировано как { $names }
delete = Удалить
delete-title =
    Переместить { $count ->
        [1] { $name }
        [one] { $count } объект
        [few] { $count } объекта
       *[many] { $count } объектов
    } в корзину?
delete-text = Из системной корзины всё можно восстановить. Несохранённые правки останутся в своей вкладке.
delete-yes = В корзину
select = Выбрать
selection = Выбранное
selected = Выбрано: { $count }
select-done = Завершить выбор
dragged =
    { $count ->
        [1] { $name }
        [one] { $count } объект
        [few] { $count } объекта
       *[many] { $count } объектов
    }
project-actions = Действия с проектом
refresh = Обновить
collapse-all = Свернуть всё
git-mark =
    { $mark ->
        [added] Добавлен
        [deleted] Удалён
        [conflicted] Конфликт
        [untracked] Не отслеживается
        [ignored] Игнорируется
        [inside] Содержит изменения
       *[modified] Изменён
    }
git-letter =
    { $mark ->
        [added] A
        [deleted] D
        [conflicted] !
        [untracked] U
        [inside] •
       *[modified] M
    }

## Search

search-files = Поиск файлов
search-clear = Очистить поиск
search-in = Где искать
search-names = Имена
search-contents = Содержимое
search-regex = Регулярное выражение
search-results = Результаты поиска
search-stop = Остановить поиск
searching = Поиск…
search-nothing = Ничего не найдено. В игнорируемых файлах поиск не ведётся.
search-stopped = Поиск остановлен, поэтому найдено может быть не всё.
search-truncated = Есть и другие. Уточните запрос.
search-count =
    { $lines ->
        [one] { $lines } строка
        [few] { $lines } строки
       *[many] { $lines } строк
    } в { $files ->
        [one] { $files } файле
        [few] { $files } файлах
       *[many] { $files } файлах
    }
search-line = Строка { $line }: { $text }

## The viewer

viewer = Обзор
resize-viewer = Ширина панели обзора
open-files = Открытые файлы
unsaved = Несохранённые правки
save = Сохранить
find = Найти
show-source = Показать исходный текст
show-rendered = Показать с оформлением
contents-of = Содержимое { $name }
file-unshown = Этот файл нельзя показать
file-missing = Этого файла больше нет на диске
open-in-default-app = Открыть в приложении по умолчанию
changed-on-disk = Файл { $name } изменился на диске, а у вас есть несохранённые правки.
deleted-on-disk = Файла { $name } больше нет на диске, а у вас есть несохранённые правки.
undone-on-disk = Отмена изменила файл { $name }, а перенести её в ваши несохранённые правки не удалось. Если сохранить вашу версию, отменённое вернётся.
keep-mine = Сохранить мою версию
take-theirs = Сбросить мои правки
discard-title = Сбросить ваши правки в { $name }?
discard-text = Другой копии этого текста нет.
close-edited-title = Сохранить ваши правки в { $name }?
close-edited-discard = Не сохранять
image-size = { $width } × { $height } пикс.
image-broken = Это некорректное изображение для своего формата.
image-actual-size = Показать в натуральную величину
pdf-page = Страница { $number } из { $count }
pdf-locked = Файл защищён паролем.
pdf-broken = Это некорректный PDF: { $cause }
zoom-in = Увеличить
zoom-out = Уменьшить

## The editor's own panels. In the two messages that have one, $ stands for a number.

editor-replace-with = Заменить на
editor-next = Далее
editor-previous = Назад
editor-all = Выбрать всё
editor-match-case = С учётом регистра
editor-by-word = Слова целиком
editor-replace = Заменить
editor-replace-all = Заменить всё
editor-close = Закрыть панель
editor-go-to-line = Перейти к строке
editor-go = Перейти
editor-control-character = Управляющий символ
editor-current-match = Текущее совпадение
editor-on-line = в строке
editor-replaced-all = Заменено совпадений: $
editor-replaced = Заменено совпадение в строке $

## Tabs and threads

chats = Чаты
new-chat = Новый чат
chat-untitled = Чат с агентом
more-tabs = Другие вкладки
tab-actions = Действия с этой вкладкой
tab-left = Сдвинуть влево
tab-right = Сдвинуть вправо
close-others = Закрыть остальные
reopen-tab = Вернуть закрытую вкладку
select-in-threads = Показать в списке бесед
copy-thread-id = Скопировать ID беседы
rename-thread = Переименовать беседу
archive = В архив
unarchive = Вернуть из архива
delete-threads = Удалить { $count ->
        [1] беседу
       *[other] беседы
    }…
delete-threads-checking = Проверка того, что останется…
delete-threads-title = Удалить { $count ->
        [1] «{ $title }»
        [one] { $count } беседу
        [few] { $count } беседы
        [many] { $count } бесед
       *[other] { $count } беседы
    }?
delete-threads-text = Сообщения, вложения, субагенты и история отмены удаляются навсегда, в том числе из резервных копий, а всё, что в { $count ->
        [1] ней
       *[other] них
    } выполняется, завершается. Файлы проекта остаются как есть.
delete-threads-others = и ещё { $count }
deleting-threads = Удаление…
deleted-threads = { $count ->
        [1] Беседа удалена.
       *[other] Удалено бесед: { $count }.
    }
export =
    { $format ->
        [json] Экспорт в JSON
       *[text] Экспорт в Markdown
    }
exported = Сохранено как { $name }
exporting = Экспорт…
importing = Импорт…
undo-working = Запись файлов…
close-busy-title =
    { $count ->
        [1] Остановить то, что здесь выполняется?
        [one] Остановить то, что выполняется в { $count } вкладке?
        [few] Остановить то, что выполняется в { $count } вкладках?
       *[many] Остановить то, что выполняется в { $count } вкладках?
    }
close-busy-text =
    { $place ->
        [shell] В терминале ещё выполняется команда. Она будет завершена.
       *[chat] Агент или запущенная им команда, возможно, ещё работает. Работа будет остановлена, а беседа сохранится.
    }
close-busy-yes = Остановить и закрыть
tabs-closed =
    { $count ->
        [1] Вкладка «{ $title }» закрыта. Её беседа и черновик сохранены.
        [one] Закрыта { $count } вкладка. Беседы и черновики сохранены.
        [few] Закрыты { $count } вкладки. Беседы и черновики сохранены.
       *[many] Закрыто { $count } вкладок. Беседы и черновики сохранены.
    }
reopen = Открыть снова
project-gone = Не удаётся найти { $name }
locate = Указать…
locate-title = Где теперь находится { $name }?
locate-here = Выбрать эту папку
chats-split = Чаты в отдельном окне
chats-join = Чаты в этом окне
chats-elsewhere = Чаты открыты в отдельном окне
chats-show = Показать чаты
no-chat-title = Нет открытых чатов
no-chat-text = Начните новый или выберите прежний на панели «Беседы».
no-chat-start = Начать чат
threads-empty-title = Бесед пока нет
threads-empty-text = Здесь появится список ваших бесед.
search-messages = Поиск по сообщениям
search-no-message = Сообщений с такими словами нет.
group-threads = Группировка и импорт бесед
group-by-project = По проекту
group-by-status = По состоянию
thread-group =
    { $status ->
        [needs-you] Ждут вас
        [running] Выполняются
        [unread] Непрочитанные
        [archived] В архиве
       *[rest] Ранее
    }
thread-hint = { $title }, в проекте { $project }
activity =
    { $badge ->
        [waiting] Ждёт вашего ответа
        [failed] Сбой
        [working] Работает
        [unread] Не прочитано
       *[ready] Готов
    }
age-now = сейчас
age-minutes = { $count } мин
age-hours = { $count } ч

## Terminals

new-terminal = Новый терминал
new-agent-terminal = { $agent } в терминале
continue = Продолжить
continue-in-terminal = Продолжить в терминале
continue-in-chat = Продолжить в чате
leave-terminal-title = Выйти из терминала?
leave-terminal-text = Если агент там ещё работает, он будет остановлен. Затем в чате появится всё, что было сказано.
terminal-reading = Эта беседа продолжается в терминале.
terminal-return = Вернуться в терминал
terminal-input = Терминал
terminal-too-much = Слишком много вывода, чтобы зачитать. Пройдите по строкам, чтобы услышать его.
terminal-actions = Действия с терминалом
terminal-asleep-title = Этот терминал ещё не запущен
terminal-asleep-text = После перезапуска ничто не запускается, пока вы к нему не обратитесь.
terminal-start = Запустить
terminal-again = Запустить снова
terminal-exited = Завершено с кодом { $status }
terminal-copy = Скопировать
terminal-paste = Вставить
terminal-to-chat = Выделенное — в чат
terminal-key =
    { $key ->
        [escape] Esc
        [tab] Tab
        [interrupt] Ctrl+C
        [up] ↑
       *[down] ↓
    }

## Background processes

processes = Процессы
processes-earlier = Ещё завершено: { $count }
processes-running-elsewhere = Работает в других проектах: { $count }
processes-failed-elsewhere = С ошибкой в других проектах: { $count }
processes-dismiss-ended = Скрыть завершённые
process-status =
    { $status ->
        [stopping] Останавливается…
        [stopped] Остановлен
        [finished] Выполнен
        [failed] Ошибка, код { $code }
        [ended] Завершён
       *[running] Работает
    }
process-age =
    { $unit ->
        [day] { $count } д
        [hour] { $count } ч
        [minute] { $count } мин
       *[second] { $count } с
    }
process-ended-ago =
    { $unit ->
        [day] { $count } д назад
        [hour] { $count } ч назад
        [minute] { $count } мин назад
       *[now] только что
    }
process-started = Запущен { $time }
process-by-user = запущен вами
process-sandboxed = в песочнице
process-by-agent = запустил { $agent }
process-in-project = в проекте { $name }
process-open-port = Открыть { $address } в браузере
process-stop = Остановить { $command }
process-restart = Перезапустить { $command }
process-dismiss = Скрыть { $command }
process-log-of = Показать журнал { $command }
process-stop-this = Остановить процесс
process-restart-this = Перезапустить процесс
process-dismiss-this = Скрыть процесс
process-show-log = Показать журнал
process-move = Перевести в фон
process-ends-with-chat = Завершится, когда вкладка его чата будет закрыта.
process-output = Вывод
process-to-end = Следить за новым выводом
process-log-cut = Более ранний вывод отброшен.
process-log-failed = Не удаётся показать журнал
process-log-waiting = Здесь появится всё, что выведет процесс.
process-log-empty-title = Вывода нет
process-log-empty-text = Процесс завершился, ничего не выведя.
process-no-log-title = Журнал недоступен
process-no-log-text = Агент, запустивший этот процесс, не передаёт его вывод. Если перезапустить процесс, Sightline выполнит его сам и покажет журнал.
process-restart-with-log = Перезапустить с журналом
process-rerun-title = Выполнить эту команду снова?
process-rerun-text = Агент { $agent } уже выполнил её. Она выполнится целиком, а не только та часть, что осталась в фоне.
process-rerun-yes = Выполнить снова
tool-process =
    { $status ->
        [stopping] Останавливается…
        [stopped] Остановлено
        [finished] Выполнено в фоне
        [failed] Ошибка в фоне, код { $code }
        [ended] Работало в фоне и завершилось
       *[running] Работает в фоне
    }
run = Запустить
run-open = Запустить скрипт или команду…
run-title = Запуск в проекте { $project }
run-field = Скрипт или команда
run-choices = Что запустить
run-typed = как введено
run-already = работает
run-more = Начните вводить, чтобы найти остальные скрипты ({ $count }).
run-empty-title = В этом проекте нет скриптов
run-empty-text = Введите любую команду, и она запустится в фоне. Здесь показываются скрипты из package.json, Makefile, justfile и Cargo.toml.

## The composer

message = Сообщение
message-placeholder = Задайте вопрос или опишите задачу. @ — файл
message-placeholder-busy = Следующее сообщение встанет в очередь
send = Отправить
send-blank = Сначала напишите сообщение
send-later = Отправить, когда агент закончит
stop = Остановить
context = Контекст
chip-pin = Закрепить { $path }
chip-pin-hint = Оставить для следующих сообщений
chip-remove = Убрать { $path }
chips-more = Ещё { $count }
chip-missing = не найдено
chip-missing-hint = { $path }: переименовано, перемещено или удалено. Агент всё равно получит этот путь.
agent = Агент
agent-none = Нет агента
agent-missing = Команда { $command } не найдена
agent-in-new-chat = Откроется новый чат
mode = Режим
choice-kind =
    { $kind ->
        [model] Модель
        [effort] Усилие
       *[other] { $name }
    }
choice-more = Другие параметры агента
continue-with = Продолжить с { $agent }
continue-with-hint = По сводке, которую можно изменить
continue-with-other = Продолжить с другим агентом
usage = Занято контекста
usage-fill = Занято токенов контекста: { $used } из { $size }
usage-cost = Стоимость по данным агента
connection-label = Соединение
connection =
    { $type ->
        [connecting] Подключение…
        [idle] Ожидание
        [streaming] Идёт ответ
        [awaiting] Ждёт подтверждения
        [error] Ошибка
        [reconnecting] Переподключение ({ $attempt }/{ $of })
        [disconnected] Отключён
       *[asleep] Не запущен
    }
attach = Прикрепить файлы
attachment-hint = { $name }, { $kilobytes } кБ. Содержимое отправится вместе с сообщением.
complete-paths = Файлы и папки
complete-commands = Команды агента

## The queue

queue = Сообщения в очереди
queue-waiting = В очереди: { $count }
queue-paused = В очереди: { $count }, на паузе
queue-editing = В очереди: { $count }, ждёт вашей правки
queue-resume = Возобновить
queue-resume-all = Возобновить очередь
queue-actions = Действия с этим сообщением
queue-send-now = Отправить сейчас
queue-preview = Показать или скрыть, что отправится с ним
queue-edit = Изменить
queue-text = Текст в очереди
queue-up = Выше
queue-down = Ниже
queue-remove = Убрать

## The eye

share-view = Делиться видом экрана
view-preview = Отправится со следующим сообщением
view-recipient = получатель: { $agent }
view-switch = Делиться тем, что у меня на экране
view-on-hint = Вид экрана передаётся. Нажмите на глаз, чтобы прекратить.
view-off-hint = Вид экрана не передаётся. Нажмите на глаз, чтобы им поделиться.
view-unchanged = Уже передано, поэтому снова не отправляется:
view-withheld = Не передаётся, так как может содержать секреты: { $name }
view-nothing = Скрытого текста нет.
view-alone = Слэш-команда отправляется отдельно. Метки, вложения и вид экрана дождутся следующего сообщения.
view-alone-escape = Если это не команда, поставьте перед ней пробел.
view-chip = Вид
view-chip-unchanged = Тот же вид

## The transcript

conversation = Переписка
chat-empty-title = Спросите о проекте { $project }
chat-empty-mouse = Чтобы указать агенту на файл или папку, щёлкните по ним правой кнопкой и выберите «Добавить в контекст чата».
chat-empty-touch = Чтобы указать агенту на файл или папку, коснитесь кнопки ⋯ рядом и выберите «Добавить в контекст чата».
chat-unreadable = Не удаётся открыть этот чат
to-end = К последнему сообщению
you = Вы
copy-reply = Скопировать ответ
attached = Прикреплено
hidden-block = Что было отправлено с этим сообщением
thinking = Размышляет
thought = Размышление
progress-starting = Запускается { $agent }…
progress-working = Работает…
progress-copying = Файлы проекта копируются для отмены, пока ничего не изменилось…
progress-stopping = Остановка…
progress-silent =
    Нет ответа уже { $minutes ->
        [0] { $seconds } с
       *[other] { $minutes } мин { $seconds } с
    }
plan = План
plan-progress = Выполнено { $done } из { $count }
plan-status =
    { $status ->
        [completed] Выполнено
        [in_progress] В работе
       *[pending] Предстоит
    }
plan-approval = Утверждение плана
plan-approval-title = { $agent } предлагает план
question = Вопрос
question-title = { $agent } спрашивает
question-answer = Ответить
question-skip = Пропустить
question-state =
    { $state ->
        [answered] Ответ дан
        [skipped] Пропущен
       *[cancelled] Без ответа
    }
unknown-update = Неизвестное Sightline обновление: { $kind }
tool-count =
    { $count } { $kind ->
        [read] { $count ->
            [one] чтение
            [few] чтения
           *[many] чтений
        }
        [edit] { $count ->
            [one] правка
            [few] правки
           *[many] правок
        }
        [search] { $count ->
            [one] поиск
            [few] поиска
           *[many] поисков
        }
        [execute] { $count ->
            [one] команда
            [few] команды
           *[many] команд
        }
       *[other] { $count ->
            [one] вызов инструмента
            [few] вызова инструментов
           *[many] вызовов инструментов
        }
    }
tool-untitled = Вызов инструмента
tool-output-cut = (Сохранён только конец вывода.)
tool-shortened = Этот вызов слишком велик, чтобы хранить его целиком. Часть здесь пропущена.
tool-lines-left-out =
    { $count ->
        [one] Пропущена ещё { $count } строка.
        [few] Пропущены ещё { $count } строки.
        [many] Пропущено ещё { $count } строк.
       *[other] Пропущено ещё { $count } строки.
    }
tool-verb =
    { $kind ->
        [read] Чтение
        [edit] { $state ->
            [done] Изменено
           *[other] Правка
        }
       *[execute] { $state ->
            [done] Выполнено
           *[other] Запуск
        }
    }
tool-state =
    { $state ->
        [done] Готово
        [failed] Сбой
        [denied] Отменено вами
        [refused] Отказано: не хватает роли
        [cancelled] Не завершено
       *[running] Выполняется
    }
tool-retrying = Повтор ({ $attempt }/{ $of })
tool-timed-out =
    { $state ->
        [cancelled] Отменено по истечении времени ({ $seconds } с)
       *[other] Время истекло ({ $seconds } с)
    }
timed-out = Вызов, у которого истекло время
timed-out-text = Вызов не отвечал и был прерван. Часть работы могла быть выполнена.
approval = Запрос разрешения
approval-once = «Разрешить» позволит агенту { $agent } сделать это один раз, не выходя из песочницы.
approval-tall = Запрос длинный. Прочитайте его с начала.
approval-lifts = «Разрешить» может выполнить это вне песочницы агента { $agent }.
approval-inside = «Разрешить» позволит агенту { $agent } сделать это один раз, внутри песочницы.
approval-outside = «Разрешить» выполнит это вне песочницы, где доступны все ваши файлы, ключи и сеть.
approval-way-out = Вне песочницы
approval-only-always = Агент не предлагает разового разрешения, а Sightline никогда не отвечает «всегда».
forced-own-rule = Ваше правило «{ $rule }» в { $file } требует спрашивать об этом.
forced-planning = Это действие что-то меняет, а агент { $agent } должен только планировать.
forced-mask = Это записывает в файл «[masked value]» — возможно, поверх секрета, который так скрыт.
forced-script = Это может изменить файл { $file }, который хук или сервер запускает без спроса.
allow = Разрешить
allow-in = Разрешить ({ $seconds })
deny = Отклонить
close-card = Закрыть
always = Разрешать всегда…
always-pattern = Что разрешать впредь
always-text = Знак * в конце заменяет любые следующие слова. Правило действует для всех агентов, но никогда — для опасного запроса.
always-chat = В этом чате
always-project = В этом проекте
always-half-hour = В этом чате, на 30 минут
instead = Сделать иначе…
instead-placeholder = Что нужно сделать вместо этого?
instead-send = Отклонить и отправить
role-missing =
    Для этого { $count ->
        [1] нужна роль
       *[other] нужны роли
    } { $roles }. У вас таких прав нет, поэтому агенту { $agent } отказано.
role-alternatives = Другие варианты
role-local = Роли берутся из ваших собственных настроек и не являются аутентификацией.
level =
    { $level ->
        [safe] Безопасно
        [dangerous] Опасно
       *[guarded] Осторожно
    }
access =
    { $access ->
        [read] Читает
       *[write] Пишет
    }
outcome =
    { $by ->
        [safe] Пропущено как безопасное
        [mode] Пропущено в режиме «{ $detail }»
        [sandbox] Пропущено внутри песочницы
        [grant] Разрешено всегда: { $detail }
        [allowed] Разрешено вами
        [granted] Разрешено вами впредь: { $detail }
        [denied] Отклонено вами
        [refused] Отказано: требуется { $detail }
       *[none] Без ответа
    }
badge-production =
    { $id ->
        [prod] ПРОДАКШЕН
       *[other] ПРОДАКШЕН { $id }
    }
failure = Сбой
failure-returned = Ваше сообщение возвращено в поле ниже.
failure-reworded = «Отправить» возьмёт то, что сейчас в поле. «Повторить» отправит сообщение в прежнем виде:
failure-requeued = Ваше сообщение возвращено в начало очереди.
failure-resend = «Повторить» снова отправит ваше последнее сообщение.
failure-continue = Агент может продолжить с этого места.
failure-ran = Инструменты уже отработали, поэтому сообщение не отправляется снова. Агент может продолжить с этого места.
subagent = Субагент
subagent-state =
    { $state ->
        [running] работает
        [failed] ошибка
       *[stopped] остановлен
    }
subagent-note = Субагент получает сообщения от агента, который его запустил.
subagent-parent = Открыть его беседу
notice-from-terminal = В терминале:
notice-terminal-untold = Сказанное в терминале здесь не показано: агент { $agent } не смог это воспроизвести.
notice-stopped = Остановлено вами.
notice-unprompted = { $agent } продолжает работу самостоятельно.
notice-subagent-stopped = Остановлен, не закончив работу.
notice-no-reply = Агент { $agent } закончил ход без ответа.
notice-token-limit = Ответ достиг предельной для модели длины.
notice-step-limit = Агент { $agent } исчерпал лимит шагов на один ход.
notice-declined = Агент { $agent } отказался продолжать.
notice-forgotten = Агент { $agent } не смог восстановить эту беседу и ничего не знает о прежних сообщениях.
notice-may-not-ask = У агента { $agent } нет режима, в котором он заведомо спрашивает, поэтому он может менять файлы и выполнять команды без спроса.
notice-compacted = Агент { $agent } заменил прежние сообщения сводкой, чтобы освободить место.
notice-content-not-shown = Агент { $agent } прислал изображение или другое содержимое, которое Sightline не показывает.

## Markdown

copy-code = Скопировать код
markdown-image = Изображение: { $description }
markdown-no-heading = В этом файле нет заголовка «{ $name }».
markdown-checked = Выполнено
markdown-unchecked = Не выполнено
link-title = Открыть эту ссылку?
link-open = Открыть в браузере

## Getting an agent

get-agent-any = Добавьте модель или установите агента, чтобы начать
get-agent-model = Встроенному агенту нужна модель
get-agent-this = Агент { $agent } не найден
get-agent-text = Sightline установит агента в свою папку данных, при необходимости вместе с Node.js. Ваш черновик сохранится.
get-agent-path = Где выполнялся поиск
get-agent-found = Найден агент { $agent }
get-agent-still-missing = По-прежнему не найден
agents = Агенты
agent-needs-model = Устанавливать нечего. Нужен API-ключ или локальная модель.
models = Модели
models-page = Модели и MCP-серверы
models-none = У встроенного агента пока нет модели.
model-add = Добавить модель
model-added = Модель { $model } добавлена встроенному агенту
model-look = Найти локальные модели
model-local =
    { $count ->
        [0] Сервер { $server } запущен, но моделей в нём пока нет.
       *[other] Сервер { $server } запущен. Выберите модель, чтобы добавить её:
    }
model-local-none = Ни Ollama, ни LM Studio, ни llama.cpp не отвечают на своих обычных портах. Запустите один из них и повторите поиск или укажите адрес ниже.
model-provider = Провайдер
provider =
    { $id ->
        [anthropic] Anthropic
        [openai] OpenAI
        [gemini] Google Gemini
        [ollama] Ollama
       *[other] Совместимый с OpenAI
    }
model-address = Адрес
model-address-example = http://127.0.0.1:1234/v1
model-key = API-ключ
model-key-note =
    { $needed ->
        [true] Он хранится в системной связке ключей.
       *[other] Только если сервер его требует. Он хранится в системной связке ключей.
    }
model-key-noticed = Оставьте пустым, чтобы взять ключ из { $variable }.
model-key-for = API-ключ для { $model }
model-key-enter = Ввести ключ
model-key-from = Берётся из { $variable }
model-name = Модель
model-list = Список моделей
model-offered = Доступные модели
model-offered-none = Доступных моделей нет.
model-asking = Запрос…
model-checking = Проверка…
model-ready = Проблем не найдено
model-remove = Удалить
model-remove-title = Удалить { $model }?
model-remove-text = Модель будет удалена из settings.toml, а её ключ — из связки ключей, если он не нужен другой модели.
servers = MCP-серверы
server-starting = Проверка…
servers-text =
    { $count ->
        [0] Их нет. Добавьте их в раздел [mcp] файла { $file }.
       *[other] Они берутся из раздела [mcp] файла { $file } и передаются каждому агенту.
    }
server-sign-in =
    { $state ->
        [waiting] Завершите вход в браузере.
        [signed-in] Вход выполнен
        [signed-in-for-this-run] Вход выполнен до закрытия Sightline: его не удалось сохранить в связке ключей
        [needs-scope] Нужно больше прав. Войдите заново, чтобы их дать.
       *[needed] Вход не выполнен
    }
server-ready =
    Работает, { $count ->
        [one] { $count } инструмент
        [few] { $count } инструмента
       *[many] { $count } инструментов
    }
server-failed = Не запустился: { $error }
tools = Инструменты
tools-all = Этот чат не относится к типу объектов из раздела [affinity] проекта, поэтому ни один инструмент по этой причине не исключён.
tools-narrowed = Этот чат посвящён объекту типа «{ $type }». Модели предлагается только то, что указано для него в .sightline/project.toml.
tools-unknown = В записи названы инструменты, которых здесь нет: { $names }
tools-outside = Это относится к серверам из settings.toml и собственным инструментам Sightline. У агента { $agent } есть и свои инструменты, которые здесь не ограничиваются.
tool-about =
    { $name ->
        [read_file] Читает файл или смотрит изображение
        [list_folder] Показывает содержимое папки
        [find_files] Ищет файлы по имени
        [search_files] Ищет в тексте файлов
        [edit_file] Заменяет текст в файле
        [write_file] Создаёт или заменяет файл
        [run_command] Выполняет команду
        [plan] Показывает список задач
        [subagent] Поручает задачу субагенту
        [show_capabilities] Сообщает модели, какие инструменты активны
        [start_process] Запускает фоновый процесс, например сервер разработки
        [read_process] Читает последний вывод фонового процесса
        [list_processes] Перечисляет фоновые процессы проекта
        [stop_process] Останавливает фоновый процесс
        [run_outside_sandbox] Выполняет одну команду вне песочницы
       *[other] Один из собственных инструментов Sightline
    }
tool-offered =
    { $reason ->
        [always] Активен: предлагается всегда
        [listed] Активен: указан для «{ $type }»
        [not-listed] Неактивен: не указан для «{ $type }»
        [not-read-only] Неактивен: чат в режиме только для чтения
       *[with-all] Активен: набор инструментов ничем не ограничен
    }
agents-manage = Управление агентами
agents-text = Каждый внешний агент использует свою учётную запись, инструкции, навыки и MCP-серверы, как и в терминале.
agent-found = Найден
agent-ready = Готов
agent-signed-in = Вход выполнен: { $account }
agent-signed-out = Вход не выполнен
agent-needs-adapter = Найден ваш { $cli }. Для работы здесь ему нужен адаптер.
agent-key = В вашем окружении задана переменная { $key }, поэтому { $agent } расходует средства этого ключа, а не подписки.
agent-install = Установить
agent-install-adapter = Установить адаптер
agent-install-own = Установить копию, которую обновляет Sightline
agent-update = Обновить
agent-up-to-date = У { $agent } последняя версия
agent-roll-back = Перейти на { $version }
agent-remove = Удалить эту копию
agent-remove-hint = Снова будет использоваться копия из PATH
agent-work =
    { $work ->
        [node] Загрузка Node.js… { $count } %
        [packages] { $count ->
            [0] Установка…
            [one] Установка… загружен { $count } пакет
            [few] Установка… загружено { $count } пакета
           *[many] Установка… загружено { $count } пакетов
        }
        [signing-in] Выполняется вход. Если откроется браузер, завершите вход в нём.
       *[checking] Проверка…
    }
agent-add = Добавить своего агента
agent-add-text = Любая программа, поддерживающая ACP. Она будет добавлена в { $file }.
agent-command = Команда
agent-arguments = Аргументы, по одному в строке
sign-in = Войти
sign-out = Выйти
sign-in-by = Войти: { $method }
sign-in-key = API-ключ
sign-in-key-text = { $agent } сохранит ключ вместо текущей учётной записи. Sightline его не хранит. Оставьте поле пустым, чтобы взять ключ из вашего окружения.
import-open = Импортировать его беседы
import-from = Импорт из { $agent }
import-title = Импорт беседы из { $agent }
import-text =
    { $count ->
        [0] В проекте { $project } у него нет бесед, которых ещё не было бы здесь.
       *[other] Эти беседы начаты в проекте { $project } вне Sightline.
    }

## Trust

trust = Доверие
trust-title = Доверять тому, что { $project } настраивает для агентов?
trust-text = Агенты применяют эти файлы при запуске и могут выполнять команды из них без спроса.
trust-once = В следующий раз вопрос будет только о новом или изменённом.
trust-yes = Доверять и запустить
trust-findings = Что настраивает проект
trust-cut = Показано только начало. Откройте файл, чтобы прочитать остальное.
trust-kind =
    { $kind ->
        [hook] Хуки
        [server] MCP-сервер
        [program] Программа
        [script] Запускаемый скрипт
        [allow] Разрешающие правила
        [unreadable] Файл, который нельзя проверить,
       *[setting] Настройка
    } для { $agent }

## An agent's log

show-log = Показать журнал агента
log = Журнал
log-title = Журнал: { $title }
log-only-stderr = Показать только его вывод
log-copy = Скопировать журнал
log-empty-title = Пока пусто
log-empty-text = Пока открыта эта вкладка, здесь видны stderr агента и его сообщения. Ничего из этого не сохраняется.
log-source =
    { $source ->
        [sent] Агенту
        [received] От агента
       *[stderr] Вывод агента
    }

## Guardrails

guardrails = Защита
guard-mode =
    { $mode ->
        [ask-first] Сначала спрашивать
        [only-dangerous] Спрашивать об опасном
       *[edit-freely] Править свободно
    }
guard-mode-hint =
    { $mode ->
        [ask-first] Пропускаются только безопасные запросы
        [only-dangerous] Пропускается всё, кроме опасного, непонятного и затрагивающего других людей
       *[edit-freely] Правки внутри проекта тоже пропускаются
    }
guard-mode-sandboxed = Проходят и правки внутри проекта, и неопасные команды, которые остаются в песочнице
guard-mode-production = Недоступно в продакшене
guard-limits = Чего защита не может
guard-limits-text =
    Она оберегает от ошибок. Песочница ограничивает, до чего дотянется разрешённая команда; вне песочницы эта команда может всё, что можете вы.

    Через защиту проходит только то, о чём агент спрашивает. Без песочницы команды, которые Codex выполняет без спроса, могут прочитать любой файл, включая секреты. Вкладки терминала не проходят через защиту вовсе.

    Роли — это ваши локальные настройки, а не аутентификация.
production = ПРОДАКШЕН
tab-production = В продакшене
environment = Среда
environment-none = Среда не задана
environment-note = Среда сообщает агенту и защите, где вы работаете. Учётные данные она не переключает.
steps = Этапы
step =
    { $step ->
        [tools] Инструменты
        [confirmation] Подтверждение
       *[result] Результат
    }
step-state =
    { $state ->
        [active] идёт
        [done] завершён
        [blocked] заблокирован
       *[idle] не начат
    }
context-none = Без контекста
context-title = Чему посвящён этот чат
context-text = Это передаётся агенту с каждым сообщением, даже если глаз выключен.
context-part =
    { $part ->
        [objectType] Тип
        [objectId] ID
        [objectName] Имя
       *[route] Маршрут
    }
context-example =
    { $part ->
        [objectType] dashboard, dataset, migration или другой
        [route] /dashboards/42
       *[other] {""}
    }
context-linked = В ссылке указана среда { $id }. Пока контекст не очищен, запросы оцениваются не менее строго, чем в ней.
context-clear = Очистить
link-left-out = Эти части ссылки некорректны или неизвестны и были пропущены: { $parts }
link-folder-title = Открыть эту папку?
link-folder-text = Ссылка просит открыть чат в папке, которую вы раньше не открывали. Такую ссылку может создать любая веб-страница.
rules-broken =
    { $error }
    Пока это не исправлено, действуют правила, которые были до ошибки, а на каждый запрос будет показана карточка.
rules-open = Открыть файл
loosen-notice =
    Правила проекта ослабляют защиту в { $count ->
        [one] { $count } пункте
        [few] { $count } пунктах
       *[many] { $count } пунктах
    }. Это не действует, пока вы не согласитесь.
loosen-review = Просмотреть
loosen-title = Принять эти изменения правил?
loosen-text = Файл .sightline/project.toml поставляется с проектом, и агент может его изменить. Всё, что он ужесточает, уже действует.
loosen-accept = Принять
bypass-mode = В режиме «{ $mode }» агент { $agent } может действовать без спроса, в обход защиты.
bypass-files = Настройки в { $files } могут позволить агенту { $agent } действовать без спроса, в обход защиты.

## The sandbox

sandbox = Песочница
sandbox-open = Песочница…
sandbox-status =
    { $status ->
        [on] В песочнице
        [off] Без песочницы
       *[unknown] Ещё не запущена
    }
sandbox-on-text = Агент и его команды могут менять только этот проект и то, что разрешено ниже. Известные ключи и учётные данные от них скрыты, а для нового хоста нужно ваше согласие.
sandbox-unknown-text = Работает ли здесь песочница, станет ясно при запуске агента.
sandbox-missing = Этот чат работает без песочницы, поэтому для команд показываются карточки. { $reason }
sandbox-switch = Использовать песочницу в проекте { $project }
sandbox-required = Файл проекта .sightline/project.toml требует песочницу.
sandbox-outdated =
    { $place ->
        [terminal] Изменение вступит в силу при следующем запуске агента.
       *[chat] Изменение вступит в силу со следующим сообщением, которое перезапустит агента.
    }
sandbox-blocked = Заблокировано
sandbox-blocked-count = Заблокировано: { $count }
sandbox-has-blocked =
    { $kind ->
        [write] Песочница не дала изменить { $target }.
       *[read] Песочница скрыла от агента { $target }.
    }
sandbox-has-blocked-more = Заблокировано ещё: { $count }.
sandbox-offer = Разрешить…
sandbox-opens = Разрешение откроет { $offer }.
sandbox-no-offer = Это может сделать только команда, которую вы разрешите вне песочницы.
sandbox-for-chat = Разрешить в этом чате
sandbox-for-project = Разрешить в этом проекте
sandbox-forget = Скрыть { $target }
sandbox-allowed = Разрешено
sandbox-allowed-text = Проект, отдельная временная папка, загрузка пакетов и собственный сервис агента разрешены всегда.
sandbox-needs = Что нужно самому агенту { $agent }
sandbox-source =
    { $source ->
        [settings] Из ваших настроек
        [project-file] Из .sightline/project.toml
        [project] В этом проекте
       *[chat] В этом чате
    }
grant-kind =
    { $kind ->
        [host] Подключение к
        [read] Чтение
        [write] Изменение
       *[outside] Запуск вне песочницы
    }
network = Сеть
network-text = Программа в песочнице хочет подключиться к этому хосту.
network-note = После разрешения любая команда в песочнице сможет без спроса отправлять туда данные и менять то, что там есть.
network-command = Агент в этом терминале хочет выполнить эту команду.
network-once = Разрешить один раз
network-chat = Всегда в этом чате
network-project = Всегда в этом проекте

## Approvals in the sidebar

approvals = Запросы
approvals-waiting = Ждут вас
approvals-empty-title = Ничто не ждёт ответа
approvals-empty-text = Здесь появляются карточки и вопросы из всех чатов.
grants = Разрешено всегда
grant-project = В проекте { $project }
grant-chat = В чате «{ $title }»
grant-until = В чате «{ $title }», до { $time }
grant-revoke = Отозвать { $pattern }
history = История
history-all = И то, что пропущено автоматически
history-more = Показать более ранние

## Changes

changes = Изменения
changes-actions = Действия с изменениями
changes-unlisted = Не удаётся получить список изменений
changes-empty-title = Изменений нет
changes-empty-text =
    { $breadth ->
        [uncommitted] Всё закоммичено.
       *[other] Когда ход в этом чате изменит файлы, они появятся здесь.
    }
changed-files = Изменённые файлы
breadths = Какие изменения
breadth =
    { $breadth ->
        [turn] Ход
        [thread] Беседа
       *[uncommitted] Без коммита
    }
files-changed =
    { $count ->
        [one] Изменён { $count } файл
        [few] Изменено { $count } файла
       *[many] Изменено { $count } файлов
    }
files-chosen = Выбрано { $count } из { $of }
line-counts = добавлено: { $added }, удалено: { $removed }
change-from = из { $path }
change-kind =
    { $kind ->
        [added] Добавлен
        [deleted] Удалён
        [renamed] Переименован
        [mode] Изменены права
       *[modified] Изменён
    }
change-letter =
    { $kind ->
        [added] A
        [deleted] D
        [renamed] R
        [mode] P
       *[modified] M
    }
and-more = и ещё { $count }
only-the-end = Текст очень длинный, поэтому до его завершения показан только конец.
show-more = Показать ещё (осталось { $count })
uncovered =
    { $count ->
        [one] { $count } изменение нельзя отменить
        [few] { $count } изменения нельзя отменить
       *[many] { $count } изменений нельзя отменить
    }
uncovered-path =
    { $path }: { $why ->
        [ignored] игнорируется
        [too-large] больше 16 МиБ
        [unreadable] не читается
        [outside] вне проекта
        [built] создаётся сборкой или установкой
        [no-room] слишком много для копирования
        [database] данные сервера баз данных
        [expired] секретный файл, срок хранения копий истёк
       *[internal] служебные данные репозитория или Sightline
    }
review = Просмотреть
turn-changes = Изменения этого хода
turn-number = Ход { $number }
turn-earlier =
    Ход { $number }: { $count ->
        [one] { $count } файл
        [few] { $count } файла
       *[many] { $count } файлов
    }
turn-gone = Больше не хранится
turn-no-undo = Этот ход нельзя отменить. { $cause }

## A diff

diff-of = Различия в { $path }
diff-actions = Действия с различиями
diff-unshown = Не удаётся показать различия
diff-whole = Показать весь файл
diff-only-changes = Показать только изменения
diff-open-file = Открыть файл
diff-keys = Клавиши при просмотре различий
diff-keys-text =
    ↑ и ↓: по строкам
    N и P: следующий и предыдущий фрагмент
    Shift+N и Shift+P: следующий и предыдущий файл
    Enter: комментарий к строке
    Delete: откатить фрагмент
    S: в две колонки, где ← и → выбирают сторону
    Esc: закрыть
diff-line =
    { $side ->
        [added] Добавлено:
       *[removed] Удалено:
    }
diff-cut = строка здесь обрезана
diff-ending =
    { $ending ->
        [crlf] CRLF
        [lf] LF
       *[none] нет конца строки
    }
diff-renamed = Прежнее имя: { $path }.
diff-added =
    { $kind ->
        [link] Новая ссылка.
        [folder] Новая папка.
       *[file] Новый файл.
    }
diff-deleted =
    { $kind ->
        [link] Ссылка удалена.
        [folder] Папка удалена.
       *[file] Файл удалён.
    }
diff-became =
    { $before ->
        [link] Ссылка стала
        [folder] Папка стала
       *[file] Файл стал
    } { $kind ->
        [link] ссылкой.
        [folder] папкой.
       *[file] файлом.
    }
diff-link = Ссылка ведёт в другое место.
diff-mode = Права меняются с { $before } на { $after }.
diff-mark = Метка порядка байтов меняется с { $before } на { $after }.
diff-binary = Двоичный файл. Размер в байтах: было { $before }, стало { $after }.
diff-secret = В нём могут быть секреты, поэтому его строки не показаны.
diff-outgrown = Он стал слишком большим для копирования.
diff-no-lines = Строки не различаются.
side-by-side = В две колонки
hunk = Фрагмент { $number } из { $of }, строка { $line }
hunk-next = Следующий фрагмент
hunk-previous = Предыдущий фрагмент
hunk-revert = Откатить фрагмент { $number }
file-next = Следующий файл
file-previous = Предыдущий файл
file-revert = Откатить файл
revert = Откатить
reverted-file = Выполнен откат { $name }
reverted-hunk = Выполнен откат фрагмента в { $name }
unrevert = Отменить откат…
unrevert-last = Отменить последний откат…
comment = Комментарий
comment-add = Комментировать эту строку
comment-save = Добавить в сообщение
comment-unfinished = ещё не добавлен
comment-remove = Убрать комментарий к { $place }
comments = Комментарии

## Undo

undo-turn = Отменить ход
undo-thread = Отменить все ходы…
undone = Отменено
undone-partly = Отменено частично
change-in-doubt = Возможно, это сделал не агент
redo = Вернуть
undo-title =
    { $why ->
        [redo] Вернуть изменения этого хода?
        [unrevert] Отменить откат?
        [resend] Сначала отменить последствия этого сообщения?
       *[undo] { $count ->
            [1] Отменить этот ход?
            [one] Отменить { $count } ход?
            [few] Отменить { $count } хода?
           *[many] Отменить { $count } ходов?
        }
    }
undo-text =
    { $why ->
        [resend] Эти файлы изменились после сообщения, которое вы отредактировали. При отмене ваши собственные изменения сохранятся. Агент в любом случае помнит беседу.
       *[other] Всё сделанное позже сохранится, и это действие тоже можно будет отменить. Агент узнает об этом с вашим следующим сообщением.
    }
undo-yes =
    { $why ->
        [redo] Вернуть
        [unrevert] Отменить откат
        [resend] Отменить и отправить
       *[undo] Отменить изменения
    }
undo-done =
    { $why ->
        [redo] Возвращены
        [unrevert] Возвращены
       *[other] Отменены
    } изменения в { $count ->
        [one] { $count } файле
        [few] { $count } файлах
       *[many] { $count } файлах
    }
undo-changed-nothing = Ни один файл не изменён
undo-files = Файлы, которые изменятся
undo-nothing = Эти изменения взаимно уничтожаются, так что делать нечего.
undo-show = Что изменится в { $path }
undo-settled = делать нечего
undo-does =
    { $kind ->
        [added] восстановить
        [deleted] удалить
        [renamed] вернуть на место
        [mode] вернуть права
       *[modified] вернуть как было
    }
undo-moves = Вернётся в { $path }.
undo-origin =
    { $origin ->
        [older] Файл старше этого хода: возможно, его сюда переместили и это его единственная копия.
        [repository] Его репозиторий был перемещён, и после отмены папка .git осталась бы на новом месте. Лучше переместите папку обратно.
        [contested] В то же время с ним работал другой чат, так что это может быть его работа.
        [unwatched] Агент об этом не сообщал; файл мог измениться, пока Sightline был закрыт.
        [checkout] Его записал Git, например при pull, checkout или stash.
        [tangled] Файл изменился не так, как сообщил агент: в него писал ещё форматировщик или другой редактор.
        [attended] Файл изменился, пока выполнялась команда агента, но вас ждала карточка или вы работали в терминале, так что это может быть ваша работа.
        [between] Файл изменился между ходами: это сделала фоновая команда или вы.
        [unexplained] Агент об этом не сообщал и не выполнял команд, так что это может быть ваша работа.
       *[unreported] Агент об этом не сообщал, но файл изменился, пока выполнялась его команда.
    }
undo-shared = Во время хода его менял не только агент. Эти изменения сохранятся.
undo-clash =
    { $clash ->
        [lines] Конфликт: некоторые из тех же строк позже менялись. Файл останется как есть, если его не отметить.
        [deleted] Конфликт: позже файл был удалён или перемещён. Отметьте его, чтобы всё равно получить прежнюю версию.
        [only-copy] В нём есть текст, который убрали из другого файла и туда не вернут, так что это может быть единственная копия.
        [taken] Конфликт: теперь на этом месте что-то другое. Если отметить, оно будет заменено.
        [database] База данных возвращается целиком, вместе с журналом. Если отметить, пропадёт и всё, что в ней сохранили позже.
       *[changed] Конфликт: позже файл менялся. Если отметить, пропадут и эти изменения.
    }
undo-ways = Где изменения пересекаются в { $path }
undo-unsaved = У вас есть несохранённые правки: { $names }. Они останутся, и в них будет внесено то же изменение. Если они с ним пересекаются, редактор спросит перед сохранением.
undo-way =
    { $way ->
        [restore] Вернуть прежние строки и там
       *[keep-later] Оставить нынешние строки, а остальное отменить
    }
overlap-now = Сейчас, в строке { $line }
overlap-restored = Раньше
overlap-nothing = (ничего)
resend = Отправить снова
resend-edit = Изменить и отправить снова
resend-text = Изменённое сообщение
resend-only = Отправить без отмены

## Commits and worktrees

hooks = Хуки git
hooks-title = Доверять этим хукам git?
hooks-text = Сейчас git выполнит их от вашего имени, вне песочницы. Они пришли вместе с проектом, или их мог написать агент.
hooks-compiled = Это скомпилированная программа, поэтому её содержимое показать нельзя.
hooks-trust = Доверять и продолжить
git-output = Вывод
git-running = Выполняется…
commit = Создать коммит
commit-open = Коммит…
commit-title-on = Коммит в { $branch }
commit-message = Сообщение коммита
commit-concludes = Этот коммит завершает слияние, cherry-pick или откат, поэтому включает все файлы, которые отслеживает git.
commit-doubt =
    { $doubt ->
        [secret] В таких файлах хранят секреты. Возможно, его стоит добавить в .gitignore.
        [unresolved] Конфликт в нём не разрешён, поэтому коммит пока невозможен.
        [markers] В нём есть маркеры конфликта.
        [unmerged] В нём был конфликт. Отметьте его, чтобы закоммитить таким, какой он на диске.
       *[forgotten] Он исчезнет из репозитория, но останется на диске.
    }
commit-done =
    { $count ->
        [one] В коммит вошёл { $count } файл.
        [few] В коммит вошли { $count } файла.
       *[many] В коммит вошло { $count } файлов.
    }
worktrees = Рабочие деревья
worktree-of = Рабочее дерево проекта { $main }
worktree-named = Рабочее дерево { $branch }
worktree-go = Перейти к { $name }
worktree-new = Новый чат в рабочем дереве…
worktree-new-title = Начать в рабочем дереве
worktree-new-text = Чат получит свою рабочую копию и ветку, и его работа ни с чем не столкнётся. Изменения без коммита туда не попадут.
worktree-impossible = Для рабочего дерева нужны git и репозиторий хотя бы с одним коммитом.
worktree-base = Начать с
worktree-branch = Новая ветка
worktree-setup = Команда подготовки
worktree-setup-example = Необязательно, например npm install
worktree-setup-text = Она выполняется в новом рабочем дереве после того, как туда скопированы файлы из списка .worktreeinclude.
worktree-create-and-run = Создать и выполнить
worktree-offer = В этой папке работает чат «{ $title }». В отдельном рабочем дереве этот чат не будет ему мешать.
worktree-offer-yes = В рабочее дерево…
worktree-left-behind = Эти изменения не закоммичены и туда не попадут:
worktree-remove = Удалить рабочее дерево…
worktree-remove-title = Удалить рабочее дерево { $branch }?
worktree-remove-text = Папка { $folder } будет удалена безвозвратно. Её чаты останутся в проекте { $main }, но без возможности отмены.
worktree-remove-running = Запущенные в нём агенты и терминалы будут завершены.
worktree-remove-processes = Эти процессы будут остановлены:
worktree-remove-yes = Удалить
worktree-remove-anyway = Удалить и потерять это
losses-none = Вся работа в нём слита или отправлена. Его ветка тоже будет удалена.
losses-uncommitted = Эти изменения без коммита будут потеряны:
losses-unsaved = Несохранённые правки в этих файлах будут потеряны:
losses-stranded = Эти коммиты не входят ни в одну ветку и будут потеряны:
losses-ignored = Эти игнорируемые файлы будут удалены:
losses-unmerged = Эти коммиты не слиты и не отправлены, поэтому ветка { $branch } останется:
merge = Слить
merge-open = Слить обратно…
merge-title = Слить { $branch } в { $into }
merge-text = Слияние сначала пробуется в памяти. При конфликте основная рабочая копия не затрагивается.
merge-done = Ветка { $branch } слита в { $into }.
merge-conflicts =
    Ничего не слито, основная рабочая копия осталась прежней. { $count ->
        [1] Этот файл конфликтует
       *[other] Эти файлы конфликтуют
    } с { $into }:
merge-markers =
    Ничего не слито, основная рабочая копия осталась прежней. { $count ->
        [1] Этот файл закоммичен
       *[other] Эти файлы закоммичены
    } с маркерами конфликта:
merge-markers-request =
    Эти файлы закоммичены в { $branch } с маркерами конфликта:
    { $files }

    Разреши конфликты здесь, в этом рабочем дереве, так, чтобы работали изменения обеих сторон, и сделай коммит. Основную рабочую копию не трогай.
merge-hand-over = Поручить агенту
merge-request =
    При слиянии { $branch } в { $into } возникают конфликты в:
    { $files }

    Слей { $into } в { $branch } здесь, в этом рабочем дереве, разреши конфликты так, чтобы работали изменения обеих сторон, и сделай коммит. Основную рабочую копию не трогай.
push = Отправить
push-open = Отправить…
push-and-request = Отправить и открыть pull request
publish-title = Отправить ветку { $branch }
publish-text = Её коммиты будут отправлены в { $remote }. Если установлена утилита gh от GitHub, можно сразу открыть pull request.
publish-done = Ветка { $branch } отправлена в { $remote }.
