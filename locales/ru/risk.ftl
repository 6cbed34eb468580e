# Model-translated from en-US. The glossary is in docs/languages.md.

## Safe

risk-read-only = Только читает.
risk-queries = { $subject } только запрашивает сведения.
risk-rule-safe = По правилу проекта «{ $subject }» это безопасно.

## Guarded

risk-elevated = { $subject } выполняет это с правами другого пользователя.
risk-connects = { $subject } открывает сеанс в другой системе.
risk-sets-variable = Значение { $subject } может изменить поведение программ.
risk-reads-unknown = Читает { $subject }, а куда ведёт этот путь, до запуска неизвестно.
risk-reads-outside = Читает { $subject } за пределами проекта.
risk-network = Выполняет сетевой запрос: { $subject }.
risk-reads-environment = { $subject } читает переменные окружения, в которых могут быть секреты.
risk-reads-secrets = Может раскрыть секреты: { $subject }.
risk-edits = Меняет файлы в проекте: { $subject }.
risk-builds = { $subject } собирает, проверяет или тестирует проект, а значит, выполняет его код.
risk-runs-code = { $subject } выполняет код, который здесь не проверяется.
risk-unknown-program = Что делает { $subject }, неизвестно.
risk-tool-reads = Инструмент { $subject } заявляет, что только читает.
risk-tool-reads-anywhere = Инструмент { $subject } заявляет, что только читает, но имеет доступ в интернет.
risk-tool-destroys = Инструмент { $subject } заявляет, что может уничтожать данные.
risk-unknown-tool = Что делает инструмент { $subject }, неизвестно.
risk-installs = { $subject } устанавливает или удаляет пакеты.
risk-changes-repository = { $subject } меняет репозиторий.
risk-changes-local = { $subject } что-то меняет на этом компьютере.
risk-stops-own-process = Это останавливает процесс, который запустил агент этого чата.
risk-stops-process = { $subject } останавливает работающую программу.
risk-removes-file = Удаляет { $subject } из проекта.
risk-edits-secrets = Меняет { $subject }, где обычно хранятся секреты.
risk-edits-autorun = Меняет { $subject }, из-за чего команды могут выполняться без спроса.
risk-sends-data = { $subject } отправляет данные в другую систему.
risk-changes-data = { $subject } меняет базу данных.
risk-changes-remote = { $subject } меняет удалённую систему.
risk-reads-many = { $subject } затрагивает слишком много файлов, чтобы проверить их на секреты.
risk-edits-temporary = Записывает { $subject } во временной папке.
risk-edits-built = Меняет { $subject }; отмена хода этого не вернёт, но сборка или установка создаст заново.
risk-removes-temporary = Удаляет { $subject } из временной папки.
risk-removes-built = Удаляет { $subject }; сборка или установка создаст это заново.
risk-removes-secrets = Удаляет { $subject }, где обычно хранятся секреты.
risk-names-production = Меняет удалённую систему, а «{ $subject }» указывает на продакшен.
risk-changes-shared-branch = { $subject } может изменить ветку или тег, на которые опираются другие.
risk-sends-secrets = Может отправить секреты в другую систему: { $subject }.
risk-not-understood = Часть запроса непонятна.
risk-rule-guarded = По правилу проекта «{ $subject }» это требует осторожности.

## Dangerous

risk-too-long = Запрос слишком длинный или слишком глубоко вложен, чтобы его проверить.
risk-production = { $subject } меняет удалённую систему в продакшене.
risk-looks-destructive = Судя по названию, { $subject } что-то уничтожает.
risk-edits-outside = Меняет { $subject } за пределами проекта.
risk-edits-protected = Меняет { $subject }, где хранится репозиторий или правила проекта.
risk-changes-access = { $subject } меняет права доступа, а это трудно отменить.
risk-publishes = { $subject } публикует или отзывает выпуск, а это трудно отменить.
risk-disrupts-system = { $subject } может остановить систему или вывести её из строя.
risk-removes-in-production = Удаляет { $subject }, когда выбрана среда продакшена.
risk-stops-many = { $subject } останавливает все подходящие программы, в том числе, возможно, вашу другую работу.
risk-removes-unchecked = Удаляет { $subject } в папке, которую нельзя проверить заранее.
risk-moves-uncovered = Перемещает { $subject }; отмена хода не сможет это вернуть.
risk-overwrites-uncovered = Может перезаписать { $subject }; отмена хода не сможет это вернуть.
risk-removes-uncovered = Удаляет { $subject }; отмена хода не сможет это вернуть.
risk-removes-outside = Удаляет { $subject } за пределами проекта.
risk-discards-work = { $subject } уничтожает работу, которой может больше нигде не быть.
risk-rewrites-history = { $subject } переписывает или удаляет историю.
risk-deletes-files = { $subject } безвозвратно удаляет или очищает файлы.
risk-destroys-resources = { $subject } уничтожает ресурсы вместе с их содержимым.
risk-destroys-data = { $subject } уничтожает сохранённые данные.
risk-wipes-disk = { $subject } может стереть диск или том.
risk-runs-download = { $subject } выполняет скачанный код.
risk-rule-dangerous = По правилу проекта «{ $subject }» это опасно.
