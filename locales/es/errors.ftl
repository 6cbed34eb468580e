# Model-translated from en-US. The glossary is in docs/languages.md.

error-directory-unreadable = No se puede leer la carpeta { $path }: { $cause }
error-folder-remote =
    { $place ->
        [wsl] { $path } está en WSL, donde no pueden trabajar los agentes iniciados desde fuera. Ejecuta Sightline para Linux dentro de WSL, o clona el proyecto en un disco local.
        [share] { $path } está en la red, donde Windows no puede iniciar los comandos de un agente. Clona o copia el proyecto en un disco local.
       *[unmounted] { $path } es una dirección de red. Móntala y abre la carpeta en la que esté montada.
    }
error-directory-exists = { $path } ya existe.
error-directory-create-failed = No se puede crear { $path }: { $cause }
error-outside-project = { $path } lleva fuera del proyecto. Abre esa carpeta como un proyecto aparte.
error-path-not-text = { $path } no se puede pasar a un agente porque su nombre no es Unicode válido. Renómbralo primero.
error-name-invalid = No se puede usar «{ $name }»: un nombre no puede estar vacío, ser «.» o «..», ni contener una barra.
error-entry-exists = { $path } ya existe, así que no se cambió nada.
error-into-itself = { $path } no puede ir dentro de sí mismo.
error-file-failed =
    No se puede { $action ->
        [create] crear
        [move] mover
        [copy] copiar
        [delete] mover a la papelera
        [save] guardar
        [open] abrir
       *[read] leer
    } { $path }: { $cause }
error-file-not-text = { $path } no es { $encoding } válido, así que aquí es de solo lectura. Sus bytes quedan intactos.
error-file-read-only = { $path } está marcado como de solo lectura.
error-file-changed = { $path } ha cambiado en el disco, así que no se guardó.
error-file-too-large = { $path } supera los { $mebibytes } MiB que Sightline puede abrir.
error-file-binary = { $path } es un archivo binario.
error-file-is-program = { $path } es un programa, y abrirlo lo ejecutaría. Usa Mostrar en la carpeta para encontrarlo.
error-too-many-entries = { $path } contiene más de { $limit } elementos. Cópialo con tu gestor de archivos.
error-cancelled = Cancelado.
error-watch-failed = Las actualizaciones en vivo están desactivadas; usa Actualizar para ver los cambios externos: { $cause }
error-pattern-invalid = No se puede buscar eso: { $cause }
error-no-editor = No se encontró ningún editor. Indica el tuyo en { $file }, por ejemplo: editor = ["code", "--goto", "{"{"}path{"}"}:{"{"}line{"}"}"]
error-editor-not-found =
    No se encontró el comando de tu editor, { $command }.
    PATH consultado: { $path }

error-no-agent =
    No se encontró ningún agente. Dale un modelo al agente integrado, instala uno o añade el tuyo a settings.toml.
    Comandos buscados: { $commands }
    PATH consultado: { $path }
error-agent-unknown = Este chat usa el agente «{ $agent }», que no está definido en { $file }. Añádelo allí o corrige el archivo si tiene un error.
error-agent-not-found =
    { $agent } no puede iniciarse: el comando { $command } no se encontró o no es ejecutable.
    PATH consultado: { $path }
error-agent-launch-failed = { $agent } no puede iniciarse: { $cause }
error-agent-start-timed-out = { $agent } no respondió en { $seconds } segundos, así que se finalizó. Comprueba que su comando lo inicia en modo ACP.
error-agent-exited = { $agent } salió con el código { $status } antes de terminar.
error-agent-crashed =
    { $agent } salió con el código { $status }. Imprimió:
    { $stderr }
error-agent-disconnected = Se cortó la conexión con { $agent }: { $cause }
error-agent-line-too-long = { $agent } envió un mensaje de más de { $mebibytes } MiB, así que se finalizó.
error-agent-signed-out =
    { $agent } no ha iniciado sesión, o su sesión ha caducado. Inicia sesión y vuelve a intentarlo.
    Dijo: { $cause }
error-agent-offline =
    { $agent } no puede conectar con su modelo. Comprueba la red y vuelve a intentarlo.
    Dijo: { $cause }
error-agent-limited =
    { $agent } ha alcanzado un límite de uso y no dice cuándo termina.
    Dijo: { $cause }
error-agent-limited-until =
    { $agent } ha alcanzado un límite de uso, que se restablece { $reset }.
    Dijo: { $cause }
error-agent-remark = { $agent }: { $text }
error-agent-refused = { $agent } informó de un error: { $cause }
error-agent-restore-failed =
    { $agent } no pudo restaurar esta conversación: { $cause }
    Reintentar lo prueba una vez más y, si no, continúa sin que recuerde los mensajes anteriores.
error-agent-mode-failed = No se pudo poner a { $agent } en el modo «{ $mode }», así que se finalizó: { $cause }
error-agent-need-not-ask = En producción, { $agent } debe preguntar antes de actuar, y los ajustes de { $files } le permiten actuar sin hacerlo. Quítalos o elige otro entorno.
error-mode-need-not-ask = En producción, un agente debe preguntar antes de actuar, y no consta que el modo «{ $mode }» lo haga. Elige otro modo, agente o entorno.
error-terminal-need-not-ask = En producción, un agente debe preguntar antes de actuar, y Sightline no puede obligar a ello a la interfaz de terminal de { $agent }. Sigue en el chat o elige otro entorno.
error-agent-silent = { $agent } no envió nada durante { $minutes } minutos, así que se finalizó.
error-agent-ignored-stop = { $agent } no respondió a Detener, así que se finalizó.
error-agent-cannot-list = { $agent } no puede listar sus conversaciones, o no puede repetirlas.
error-choice-gone = { $agent } ya no ofrece «{ $value }», así que usa su propia opción.
error-choice-failed = { $agent } no pudo cambiar a «{ $value }». { $cause }
error-server-not-remote = Tus ajustes no tienen ningún servidor MCP «{ $server }» con url.
error-server-setting-invalid = El servidor MCP «{ $server }» no se puede usar así: { $cause }
error-server-refused-headers = El servidor MCP «{ $server }» no aceptó la clave de tus ajustes (HTTP 401). Revisa sus headers.
error-server-signed-out = El servidor MCP «{ $server }» requiere iniciar sesión. Hazlo en la página Agentes de Sightline.
error-server-scope-missing = El servidor MCP «{ $server }» necesita más acceso para esto. Vuelve a iniciar sesión en la página Agentes de Sightline.
error-server-sign-in-failed = No se pudo iniciar sesión en «{ $server }»: { $cause }
error-server-refresh-failed = No se pudo renovar la sesión del servidor MCP «{ $server }», y se conserva para el próximo intento: { $cause }
error-server-revoke-failed = Sightline eliminó sus tokens de «{ $server }», pero el servidor no los revocó: { $cause }
error-server-failed = El servidor MCP «{ $server }» no se inició, así que faltan sus herramientas: { $cause }
error-server-stopped = El servidor MCP «{ $server }» dejó de responder y se volverá a intentar con la próxima llamada: { $cause }
error-server-slow = El servidor MCP «{ $server }» tarda en iniciarse. Sus herramientas faltan hasta que esté listo.
error-tools-outdated = Las herramientas de este chat han cambiado, pero el agente conserva su lista anterior hasta que se reinicie, lo que terminaría su trabajo en segundo plano o perdería la conversación. Detén sus procesos o empieza un chat nuevo.
error-server-junk = El servidor MCP «{ $server }» envió algo que no es MCP, o demasiados datos. Se omitió lo que no se pudo usar.
error-server-message-too-large = El servidor MCP «{ $server }» envió más de 16 MiB en un mensaje, que se descartó. Puede que la llamada se haya ejecutado.
error-gateway-failed = No se pueden ofrecer tus servidores MCP al agente: { $cause }
error-model-none = El agente integrado no tiene modelo para este chat. Añade uno o elige otro.
error-model-key-missing = No hay clave de API para { $model }. Introduce una y vuelve a intentarlo.
error-model-key-unset = La clave de { $model } debería estar en { $variable }, que no está definida. Defínela en el archivo de inicio de tu shell y reinicia Sightline, o cambia api_key_env en settings.toml.
error-model-key-wrong =
    Se rechazó la clave de API. Introduce una válida y vuelve a intentarlo.
    { $cause }
error-model-unknown =
    El proveedor no tiene ningún modelo llamado «{ $model }». Elige otro o descárgalo en tu servidor local.
    { $cause }
error-model-unreachable =
    No se puede conectar con el modelo. Inicia su servidor o comprueba la red, y vuelve a intentarlo.
    { $cause }
error-model-unavailable =
    El proveedor del modelo tiene un fallo. Inténtalo de nuevo más tarde o elige otro modelo.
    { $cause }
error-model-cut-off =
    La respuesta del modelo se cortó. Se conserva lo que había llegado.
    { $cause }
error-model-overflow =
    Esto no cabe en la ventana de contexto del modelo. Envía menos o elige un modelo con una más grande.
    { $cause }
error-model-rejected =
    El proveedor del modelo rechazó la solicitud.
    { $cause }
error-model-address-invalid = La dirección debe empezar por http:// o https://.
error-model-unnamed = Elige un modelo o escribe su nombre.
error-keychain-failed =
    No se puede usar el llavero del sistema, y Sightline no guarda claves en ningún otro sitio. Desbloquéalo, o pon la clave en una variable de entorno e indícala con api_key_env en settings.toml.
    { $cause }
error-project-untrusted = { $path } tiene hooks, servidores o reglas para agentes en los que aún no has confiado.
error-agent-not-installable = { $agent } ejecuta un comando de tus ajustes, así que Sightline no lo instala.
error-install-failed =
    La instalación falló y no se cambió nada.
    { $cause }
error-node-download-failed = No se pudo descargar Node.js: { $cause }. Vuelve a intentarlo o instala Node.js 22 por tu cuenta.
error-agent-incomplete = Un agente necesita un nombre con alguna letra o cifra, y un comando, cada uno en una sola línea.
error-agent-exists = Ya hay un agente «{ $id }». Elige otro nombre.
error-sign-in-gone = El agente ya no ofrece esa forma de iniciar sesión. Compruébalo de nuevo.
error-login-shell-failed = Tu shell { $shell } no informó de su entorno, así que los agentes reciben el de Sightline: { $cause }
error-login-shell-timed-out = Tu shell { $shell } no se inició en { $seconds } segundos, así que los agentes reciben el entorno de Sightline. Busca algo que se quede esperando en sus archivos de inicio.

error-interrupted = Interrumpido: Sightline o esta pestaña se cerró antes de que el agente terminara.
error-thread-panicked = Sightline tuvo un error interno en este hilo y detuvo su agente. Lo guardado sigue aquí.
error-agent-can-start = El agente no pudo iniciarse antes. Ya tiene lo que le faltaba.
error-nothing-to-retry = No hay nada que volver a enviar.
error-thread-busy = El agente sigue trabajando. Espera a que termine o detenlo primero.
error-thread-begun = Este chat ya ha empezado con su agente. Inicia un chat nuevo para usar otro.
error-thread-missing = Ese chat ya no existe.
error-thread-unknown = No hay ningún hilo con el id «{ $id }». «sightline threads» los lista.
error-thread-not-chat = Eso solo se puede hacer en un chat, y esto es una terminal o un subagente.
error-thread-is-subagent = { $id } es un subagente y solo se elimina junto con su hilo, { $parent }.
error-deletion-unfinished = El hilo se eliminó, pero parte de su texto puede seguir en la carpeta de datos. Sightline lo reintenta cada hora y en cada inicio. { $cause }
error-agent-copy-kept = El hilo se eliminó, pero { $agent } no pudo eliminar su propia copia. { $cause }
error-title-invalid = Un título es una línea de 1 a { $limit } caracteres.
error-query-too-long = Una búsqueda puede tener hasta { $limit } caracteres.
error-tab-invalid = Los datos guardados de una pestaña están dañados o no corresponden a su hilo.
error-project-unavailable = La carpeta del proyecto, { $path }, no está disponible: { $cause }
error-project-missing = Ese proyecto ya no se conoce. Vuelve a abrir su carpeta.
error-queue-full = Pueden esperar hasta { $limit } mensajes. Quita uno o espera a que se envíe alguno.
error-subagent-failed = El subagente falló. { $cause }
error-queued-gone = Ese mensaje ya no está en la cola.
error-command-goes-alone = Un comando con barra no lleva etiquetas ni adjuntos, y este mensaje los tiene. Envía el comando en un mensaje aparte.
error-attachment-too-large = { $name } es demasiado grande para adjuntarlo: el límite es de { $mebibytes } MiB. Si está en el proyecto, añádelo al contexto del chat.
error-attachment-not-file = { $name } no es un archivo, así que no se puede adjuntar. Una carpeta del proyecto sí se puede añadir al contexto del chat.
error-attachment-refused =
    { $agent } no admite { $kind ->
        [image] imágenes
        [audio] audio
        [file] archivos adjuntos
       *[binary] más adjuntos que imágenes, PDF y texto en UTF-8
    }. Quita { $name } para enviar este mensaje. Un archivo del proyecto sí se puede añadir al contexto del chat.
error-too-many-attachments = Un mensaje puede tener hasta { $limit } adjuntos.
error-in-no-project = { $path } no está dentro de ningún proyecto. Abre primero su proyecto en Sightline.
error-message-empty = No hay nada que enviar. Escribe primero un mensaje.
error-message-too-long = Un mensaje puede tener hasta { $limit } caracteres. Guarda el texto en un archivo y añádelo al contexto del chat.
error-approval-gone = El agente ya no espera esa respuesta.
error-too-early = Esta solicitud es peligrosa, así que solo se puede permitir { $seconds } segundos después de mostrarse su tarjeta.
error-asked-too-late = El agente pidió permiso cuando su turno ya había terminado, y se le denegó: { $request }
error-grant-misses = Eso no cubre esta solicitud. Conserva las palabras que se ofrecieron.
error-grant-only-for-chat = En producción, Permitir siempre solo vale para este chat y durante 30 minutos.
error-context-invalid = Esto no se puede usar tal cual: { $parts }. Cada valor ocupa una línea, un tipo son palabras simples y una ruta empieza por /.
error-rules-changed = Las reglas del proyecto han vuelto a cambiar. Revísalas otra vez.
error-link-unknown = Sightline solo abre enlaces que empiezan por sightline://chat.
error-link-too-long = Un enlace puede tener hasta { $limit } bytes.
error-answer-invalid =
    «{ $field }» necesita { $expected ->
        [number] un número
        [integer] un número entero
       *[answer] una respuesta
    }.
error-answer-too-small =
    { $measure ->
        [length] La longitud de «{ $field }»
        [choices] El número de opciones de «{ $field }»
       *[value] «{ $field }»
    } debe ser como mínimo { $bound }.
error-answer-too-large =
    { $measure ->
        [length] La longitud de «{ $field }»
        [choices] El número de opciones de «{ $field }»
       *[value] «{ $field }»
    } debe ser como máximo { $bound }.

error-snapshot-slow = No se pudieron copiar los archivos del proyecto en { $seconds } segundos. La primera copia de un proyecto grande tarda más y continúa en segundo plano.
error-project-too-large = El proyecto tiene más de { $entries } archivos sin ignorar. Añade a .gitignore lo que no haga falta deshacer.
error-history-full = No hay espacio para una copia de los archivos del proyecto. Libera espacio en el disco que contiene la carpeta de datos de Sightline.
error-changes-pending = Aún se está calculando lo que cambió; aparecerá en la pestaña Cambios.
error-turn-gone = Las copias necesarias ya no se conservan.
error-diff-gone = Este diff está desactualizado. Ábrelo de nuevo.
error-not-changed = { $path } ya no tiene cambios aquí.
error-plan-outdated = { $path } ha cambiado desde la vista previa, así que no se cambió nada. Revísalo de nuevo.
error-in-the-way = Ahora hay otra cosa en { $path }, así que no se cambió nada. Muévela a otro sitio o excluye ese archivo.
error-large-in-the-way = { $path } supera ahora los { $mebibytes } MiB, así que deshacer no puede guardar una copia. Muévelo a otro sitio y se podrá restaurar la versión anterior.
error-database-open = Un programa tiene abierta la base de datos { $path }. Detén antes ese programa.
error-database-needs-undo = { $path } es una base de datos y solo puede restaurarse junto con su diario. Márcala en Deshacer turno.
error-revert-overlaps = Hay cambios posteriores en { $path } que se solapan con estos, así que no se revirtió nada. Deshacer el turno muestra ambas versiones.
error-reverted-already = { $path } ya no tiene este cambio.
error-undo-cut-short = Sightline se cerró mientras deshacía cambios en { $path }. Los archivos están como antes de empezar a deshacer.
error-undo-half-done = Falló una operación de deshacer, y algunos archivos no se pudieron dejar como estaban antes. Sightline los conserva y volverá a intentarlo en el próximo inicio. { $cause }
error-too-many-comments = Un mensaje admite como máximo { $limit } comentarios. Envía estos primero.

error-git-missing = Git no está instalado o no está en tu PATH.
error-git-failed = Git ha fallado: { $cause }
error-no-repository = { $path } no está en un repositorio git.
error-no-remote = El repositorio no tiene ningún remoto al que subir. Añade uno con «git remote add».
error-head-detached = No hay ninguna rama activa. Cambia primero a una.
error-command-failed = «{ $command }» ha fallado ({ $cause }).
error-commit-empty = Un commit necesita un mensaje y al menos un archivo.
error-commit-conflicted = { $path } aún tiene marcas de conflicto. Resuelve el conflicto y luego haz commit.
error-commit-partial = Git hace commit de toda una fusión o de nada, así que también hay que marcar { $path }.
error-commit-interrupted = Sightline se cerró durante un commit en { $path }. No se hizo ningún commit y tus archivos siguen igual.
error-merge-empty = No se fusionó nada: { $branch } no tiene ningún commit que le falte a { $into }. Haz primero commit de sus cambios.
error-merge-unfinished = Hay una fusión sin terminar en { $path }. Haz commit de ella allí o ejecuta «git merge --abort».
error-merge-interrupted = Sightline se cerró mientras fusionaba { $branch }. No se fusionó nada y { $path } sigue igual.
error-branch-invalid = Git no admite «{ $name }» como nombre de rama.
error-branch-exists = Ya hay una rama «{ $name }». Elige otro nombre.
error-setup-failed = El worktree se creó, pero su preparación no terminó. { $cause }
error-worktree-changed = El worktree ha cambiado desde que lo revisaste, así que no se quitó. Revísalo de nuevo.

error-no-terminal = { $agent } no tiene una interfaz de terminal que Sightline conozca. Indícala como «terminal» en los ajustes del agente.
error-no-terminal-resume = Sightline no sabe cómo reanuda { $agent } una conversación en una terminal. Indícalo como «terminal_resume» en los ajustes del agente.
error-terminal-not-found =
    La terminal no puede iniciarse: el comando { $command } no se encontró o no es ejecutable.
    PATH al inicio: { $path }
error-terminal-failed = La terminal no puede iniciar { $command }: { $cause }
error-terminal-not-running = La terminal no está en marcha. Iníciala primero.
error-path-has-controls = { $path } no se puede poner en la línea de comandos porque su nombre tiene un carácter de control. Renómbralo primero.

error-process-missing = Ese proceso ya no está en la lista.
error-process-running = El proceso sigue en marcha. Detenlo primero.
error-process-command-empty = No hay ningún comando que ejecutar.
error-process-command-invalid = Un comando no puede superar los { $kibibytes } KiB ni contener un carácter NUL.
error-process-limit = Este proyecto ha alcanzado el límite de procesos en marcha ({ $limit }). Detén uno primero.
error-process-not-started = El comando no puede iniciarse en { $folder }: { $cause }
error-process-not-movable = El comando ha terminado, así que no puede pasar a segundo plano.
error-scripts-unreadable = No se pueden leer los scripts de { $file }: { $cause }

error-sandbox-off = El sandbox está desactivado en este proyecto.
error-sandbox-not-for-agent = { $agent } se ejecuta fuera del sandbox. Para aislarlo, pon sandbox = true en sus ajustes.
error-hooks-untrusted = Un hook de git es nuevo o ha cambiado. Revísalo y confía en él antes de que se ejecute.
error-sandbox-unsupported = Sightline no tiene sandbox para este sistema.
error-sandbox-untested = El sandbox para macOS nunca se ha ejecutado, así que está desactivado. Para probarlo, pon enabled = true en la sección [sandbox] de los ajustes.
error-sandbox-missing = El sandbox necesita bubblewrap, que no está instalado. Instala el paquete bubblewrap de tu sistema.
error-sandbox-forbidden = Este sistema no deja que bubblewrap cree espacios de nombres. Suele pasar en los contenedores, y Ubuntu necesita un perfil de AppArmor para ello. { $cause }
error-sandbox-failed = El sandbox no se inició: { $cause }
error-sandbox-unsound = No se usa el sandbox, porque no superó su prueba «{ $check }» en este sistema.
error-sandbox-misconfigured = El sandbox no se inició, porque un error en los ajustes podría dejar a la vista lo que has ocultado. Corrige antes los ajustes.
error-sandbox-hides-project = El sandbox oculta { $path }, así que nada puede trabajar ahí dentro de él.

error-link-refused = No se abrió { $address }: solo se abren enlaces web y de correo.
error-open-failed = No se puede abrir { $address }: { $cause }

error-settings-unreadable = No se puede leer { $file }: { $cause }
error-settings-not-text = { $file }, línea { $line }: no es { $encoding } válido. Guarda el archivo como UTF-8; hasta entonces no se aplica nada de él.
error-settings-syntax = { $file }, línea { $line }: { $cause }. Hasta que se corrija, no se aplica nada del archivo.
error-settings-unknown-key = { $file }, línea { $line }: «{ $key }» no es un ajuste. Comprueba cómo está escrito y su sección.
error-settings-repeated-key = { $file }, línea { $line }: «{ $key }» repite una clave anterior escrita de otra forma. Quita una de las dos.
error-settings-wrong-type =
    { $file }, línea { $line }: «{ $key }» debe ser { $expected ->
        [list] una lista de cadenas entre comillas, como ["one", "two"]
        [table] una sección o una tabla
        [provider] "anthropic", "openai", "gemini", "ollama" u "openai-compatible"
        [variable] el nombre de una variable de entorno, y no la clave en sí
        [address] una dirección entre comillas que empiece por http:// o https://
        [count] un número entero mayor que 0
        [switch] true o false, sin comillas
       *[text] un texto entre comillas
    }.
error-settings-wrong-entry =
    { $file }, línea { $line }: «{ $entry }» debe ser { $expected ->
        [host] un host, como "shop.example", "*.shop.example" o "localhost:5432"
        [item] una ruta sin comodines, como "~/private", o una variable, como "$NPM_TOKEN"
       *[path] una ruta sin comodines ni variables, como "~/datasets"
    }.
error-settings-no-command = { $file }, línea { $line }: el agente «{ $agent }» necesita un comando.
error-settings-unknown-agent = { $file }, línea { $line }: default_agent indica «{ $agent }», pero ese agente no existe.
error-settings-unknown-model = { $file }, línea { $line }: default_model indica «{ $model }», pero ese modelo no existe.
error-settings-model-incomplete = { $file }, línea { $line }: el modelo «{ $model }» necesita un valor para { $key }.
error-settings-server-unclear = { $file }, línea { $line }: el servidor MCP «{ $server }» necesita o bien command o bien url.
error-settings-server-invalid = { $file }, línea { $line }, servidor MCP «{ $server }»: { $cause }
error-setting-refused =
    No se guardó nada: «{ $key }» { $expected ->
        [address] debe ser una dirección que empiece por http:// o https://
        [variable] debe ser el nombre de una variable de entorno, y no la clave en sí
        [variables] debe tener NOMBRE=valor en cada línea
        [count] debe ser un número entero mayor que 0
        [command] necesita un comando
        [provider] necesita un proveedor
        [model] necesita el nombre del modelo
        [base_url] necesita una dirección
        [server] necesita un comando o una dirección, pero no ambos
        [known] no se conoce
       *[other] no puede tener ese valor
    }.
error-settings-in-the-way = { $file } tiene un error que hay que corregir antes, así que no se cambió.
error-preferences-set-aside = El archivo de preferencias estaba dañado, así que se aplican los valores predeterminados. Se conservó como { $file }.

error-rules-not-text = { $file }, línea { $line }: no es { $encoding } válido. Guarda el archivo como UTF-8.
error-rules-syntax = { $file }, línea { $line }: { $cause }.
error-rules-wrong-type =
    { $file }, línea { $line }: «{ $key }» debe ser { $expected ->
        [list] una lista, entre corchetes
        [switch] true o false
        [path] una ruta sin comodines
        [table] una sección o una tabla
       *[text] un texto entre comillas
    }.
error-rules-missing-key = { $file }, línea { $line }: esta entrada necesita «{ $key }».
error-rules-unknown-tier = { $file }, línea { $line }: «{ $value }» no es un nivel. Usa dev, staging o prod.
error-rules-unknown-risk = { $file }, línea { $line }: «{ $value }» no es un riesgo. Usa safe, guarded o dangerous.
error-rules-fixed-tier = { $file }, línea { $line }: el entorno «{ $id }» es predefinido y su nivel no se puede cambiar.
error-input-unreadable = No se puede leer la entrada: { $cause }

error-data-folder-unusable = No se puede usar la carpeta de datos { $path }: { $cause }
error-data-folder-rewritten = La carpeta de datos { $path }, o su base de datos, se eliminó mientras Sightline estaba en marcha. Tus chats, el historial para deshacer y los ajustes se han vuelto a escribir allí. Los worktrees y los agentes instalados que se eliminaron con ella no se pueden recuperar. Para empezar de cero, sal de Sightline antes de eliminar la carpeta.
error-data-folder-gone = La carpeta de datos { $path } se eliminó y Sightline aún no puede volver a escribirla. Lo sigue intentando; exporta los chats que necesites antes de salir. { $cause }
error-database-replaced = Otra base de datos ocupó el lugar de la de Sightline mientras estaba en marcha, y se dejó como está. Los chats de esta ventana se guardan ahora en { $file }. Para usarlos en el próximo inicio, sal y cambia el nombre de ese archivo a sightline.db.
error-database-unusable = No se puede abrir { $path }: { $cause }. El archivo se dejó intacto; muévelo a otro sitio para empezar sin sus chats.
error-database-newer = { $path } lo escribió una versión más reciente de Sightline y se dejó intacto. Actualiza Sightline o elige otra carpeta con --data-dir.
error-database-restored =
    La base de datos estaba dañada ({ $cause }), así que Sightline partió de su copia de seguridad, hecha hace { $minutes ->
        [0] menos de un minuto
        [1] un minuto
       *[other] { $minutes } minutos
    }. El archivo dañado se conserva como { $file }.
error-database-lost = La base de datos estaba dañada ({ $cause }) y no tiene una copia de seguridad válida, así que Sightline se inició sin sus chats. El archivo dañado se conserva como { $file }.
error-database-damaged = La base de datos está dañada ({ $cause }). Exporta lo más reciente y reinicia Sightline, que volverá a su última copia de seguridad.
error-storage-failed = Sightline no puede leer o guardar sus datos: { $cause }
error-instance-unreachable = Otro Sightline está usando { $path } pero no responde: { $cause }
error-bad-request = Sightline no entendió una solicitud de su propia ventana: { $cause }
error-data-folder-in-use = Otro Sightline está usando { $path }. Ciérralo o elige otra carpeta de datos.
error-version-mismatch = Este cliente usa la versión { $client } del protocolo de Sightline y el host usa la versión { $host }. Actualiza el más antiguo.
error-handshake-missing = Este cliente envió un comando antes de conectarse a Sightline.
error-device-invalid = El id de un dispositivo debe tener entre 1 y { $limit } letras minúsculas, dígitos o guiones.
error-command-forbidden = Este cliente no puede usar «{ $command }», que requiere el ámbito «{ $scope }».
error-client-unavailable = Para eso hace falta una ventana y no hay ninguna conectada.
error-client-failed = La ventana no pudo hacerlo: { $cause }

## Causes that Sightline words itself. The others come from the system or an agent.

cause-not-absolute = la ruta debe ser completa, desde la raíz o la unidad
cause-bad-name = un nombre no puede estar vacío, ser «.» o «..», ni contener una barra
cause-not-a-file = no es un archivo normal
cause-over-one-mebibyte = ocupa más de 1 MiB
cause-no-answer = no responde
cause-empty-file = el archivo está vacío o no existe
cause-database-read = otro programa está leyendo la base de datos
cause-not-file = no es un archivo
cause-no-home = este usuario no tiene carpeta personal
cause-shell-ended = terminó antes de ejecutar el comando
cause-output-closed = cerró su salida
cause-display-unreachable = la pantalla no responde. Comprueba DISPLAY o WAYLAND_DISPLAY.
cause-no-session = no dio ningún id para la conversación
cause-no-node-build = no hay una versión para este sistema
cause-checksum = el archivo no coincide con su suma de comprobación
error-agent-flooded =
    { $agent } envió más de { $limit } { $what ->
        [message] MiB en una respuesta
        [steps] pasos en un turno
       *[turn] MiB en un turno
    }, así que se ha detenido.
error-file-filtered = { $path } se guarda mediante el filtro «{ $filter }» del repositorio, que Sightline no ejecuta. Usa git para compararlo o restaurarlo.
error-git-too-old = Sightline necesita git 2.31 o posterior, que permite desactivar los programas propios de un repositorio.
error-preferences-restored = El archivo de preferencias estaba dañado, así que se aplica su copia de seguridad, con el ojo apagado. Se conservó como { $file }.
error-history-set-aside = El historial para deshacer estaba dañado ({ $cause }), así que los turnos anteriores no se pueden deshacer. El archivo dañado se conserva como { $file }.
error-storage-frozen = El disco de la carpeta de datos está lleno o es de solo lectura ({ $cause }). Puedes leer y copiar tus chats, pero no se guardará nada hasta que lo soluciones y reinicies Sightline.
cause-no-command = No se encontró el comando { $command }.
cause-server-silent = No respondió en { $seconds } s.
cause-server-closed = Cerró la conexión.
cause-server-version = No admite ninguna versión de MCP que Sightline conozca, solo { $versions }.
cause-server-pages = Su lista de herramientas tiene más de { $pages } páginas.
cause-header-name = el nombre de un encabezado solo puede tener letras, cifras y guiones, como Authorization.
cause-header-reserved = Sightline define por sí mismo el encabezado { $header }.
cause-header-lines = el encabezado { $header } contiene un salto de línea u otro carácter de control.
cause-header-variable = una variable del encabezado { $header } debe escribirse como ${"{"}NOMBRE{"}"}.
cause-header-masked = el encabezado { $header } necesita su valor real en lugar de la máscara.
cause-needs-key = «{ $key }» solo se aplica junto con «{ $needed }».
cause-port-invalid = callback_port debe ser un número del 1 al 65535.
cause-variable-unset = la variable { $variable } no está definida en tu shell de inicio de sesión.
cause-variable-lines = la variable { $variable } contiene un salto de línea u otro carácter de control.
cause-sign-in-denied = se denegó el acceso en el navegador.
cause-sign-in-state = la respuesta del navegador es de otro inicio de sesión (su state no coincide).
cause-sign-in-issuer = la respuesta del navegador vino de un servidor de autorización distinto del consultado.
cause-sign-in-timed-out = el navegador no respondió en { $minutes } minutos.
cause-sign-in-not-offered = el servidor no ofrece inicio de sesión con OAuth. Dale una clave en headers, en los ajustes.
cause-sign-in-no-registration = el servidor no registra aplicaciones por sí mismo. Registra una y pon su client_id en los ajustes.
cause-sign-in-insecure = { $address } no es una dirección segura para iniciar sesión. Solo lo es https, o http si el servidor MCP está en este equipo.
cause-sign-in-port = no se puede abrir el puerto { $port } para la respuesta del navegador: { $reason }
cause-answer-too-large = la respuesta del servidor es demasiado grande.
cause-server-said = el servidor respondió «{ $answer }».
cause-no-keychain = No hay ninguno.

loosening-rule-added = «{ $subject }» se clasifica como { $level }.
loosening-rule-removed = La regla «{ $subject }» se elimina o se debilita.
loosening-tier-lowered = El entorno «{ $subject }» cuenta como { $level }.
loosening-target-added = Un comando que nombre { $subject } se evalúa en { $level }.
loosening-target-removed = { $subject } deja de ser un destino en { $level }.
loosening-sandbox-off = El sandbox se desactiva.
loosening-sandbox-optional = El sandbox deja de ser obligatorio.
loosening-sandbox-host = Los agentes pueden conectarse a { $subject }.
loosening-sandbox-writable = Los agentes pueden escribir en { $subject }.
loosening-sandbox-visible = Los agentes pueden leer { $subject }.

sandbox-appeared = { $path } apareció mientras se ejecutaba el sandbox. Un archivo así puede ejecutar código fuera de él, así que revísalo antes de seguir.
sandbox-set-aside = Un comando creó un archivo que puede ejecutar código fuera del sandbox. Se renombró a { $path }; devuélvele su nombre si lo quieres.
sandbox-removed = Se eliminó { $path }, porque haría que git leyera ajustes que el sandbox puede cambiar.
sandbox-unsearched = { $path } tiene demasiados archivos para que el sandbox los revise todos. Puede que se lean archivos secretos de sus carpetas más profundas.
sandbox-project-on-path = { $path } está en el PATH, pero sigue admitiendo escritura porque es el proyecto.
sandbox-stopped = Se detuvo el sandbox, porque no podía seguir protegiendo tus archivos: { $cause }
sandbox-keychain = El sandbox oculta el llavero de tu escritorio. Si el agente guarda allí su sesión, haz que use un archivo (Codex: cli_auth_credentials_store = "file") e inicia sesión de nuevo, o desactiva el sandbox en este proyecto.
sandbox-blocked-read-only = El sandbox de Sightline mantiene { $subject } como solo lectura, porque está fuera del proyecto.
sandbox-blocked-protected = El sandbox de Sightline mantiene { $subject } como solo lectura, porque hay programas de fuera que ejecutan u obedecen lo que contiene.
sandbox-blocked-hidden = El sandbox de Sightline oculta { $subject }, porque puede ser secreto o privado.
sandbox-blocked-masked = { $subject } contiene secretos. En el sandbox de Sightline están enmascarados y el archivo no se puede modificar.
sandbox-blocked-socket = El sandbox de Sightline oculta { $subject }, que es el socket de un programa de fuera.
sandbox-blocked-variable = El sandbox de Sightline retiene { $subject }, porque contiene un secreto.
