import type { Language } from "../language.ts";

export const spanish: Language = {
  never: "nunca_jamas nunca jamas esta_prohibido queda_prohibido prohibido",
  no: "no evita evite evitar",
  must: "siempre debe debes deben deberias hay_que tienes_que tenes_que asegurate_de recuerda recorda",
  fillers: "por_favor se tambien y",
  articles: "el la los las un una unos unas ningun ninguna cualquier todo toda todos todas",
  pronouns: "esto eso este esta estos estas ese esa esos esas ello aqui aca alli arriba abajo siguiente siguientes asi",
  reasons: "porque ya_que puesto_que dado_que",
  consequences: "asi_que por_eso por_lo_que por_lo_tanto pero",
  conditions: `
    si cuando salvo excepto excepcion mientras durante antes despues hasta solo para en dentro al
  `,
  cases: `
    ejemplo opcion alternativa caso modo antiguo anterior obsoleto historia migracion paso fase
  `,
  warnings: "nunca jamas no evitar evita mal malo incorrecto prohibido prohibiciones antipatron antipatrones",
  bygone: `
    eliminado eliminada eliminamos elimino borrado borrada borramos renombrado renombramos movido movimos reemplazado
    antiguo antigua antiguamente obsoleto ya_no no_existe estaba era
  `,
  unreal: `
    ej ejemplo ejemplos crea crear cree creara nuevo nueva genera generar generado generada escribe escribir salida guarda
    guardar copia copiar opcional futuro pendiente existe externo en_vez_de en_lugar_de nunca
  `,
  generalTopics: `
    regla convencion guia pauta instruccion estandar principio practica buena mejor norma politica preferencia requisito
    restriccion general comun clave basico principal otro otra importante critico obligatorio oro nota consejo aviso
    resumen referencia rapida proyecto repositorio codigo estilo formato calidad nombre herramienta configuracion comando
    gestor paquete dependencia flujo trabajo desarrollo proceso seguridad arquitectura que hacer de del como
  `,
  verbs: {
    use: "usar utilizar utilice emplear",
    add: "agregar agregue anadir",
    allow: "permitir",
    build: "compilar",
    call: "llamar",
    change: "cambiar",
    commit: "commitear",
    create: "crear",
    delete: "borrar eliminar",
    disable: "desactivar deshabilitar",
    edit: "editar",
    enable: "activar habilitar",
    export: "exportar",
    ignore: "ignorar",
    import: "importar",
    include: "incluir incluye",
    indent: "indentar identar sangrar",
    install: "instalar",
    keep: "mantener manten mantenga",
    log: "registrar loguear",
    make: "hacer haz haga",
    merge: "fusionar mergear",
    modify: "modificar modifique",
    open: "abrir",
    push: "subir pushear",
    put: "poner pon ponga",
    remove: "quitar",
    rename: "renombrar",
    run: "ejecutar correr",
    set: "fijar establecer establezca configurar",
    skip: "omitir saltar",
    touch: "tocar toque",
    update: "actualizar actualice",
    write: "escribir",
  },
  synonyms: {
    indent: "indentacion identacion sangria sangrado",
    space: "espacios",
    tab: "tabulador tabuladores tabulacion tabulaciones",
    quote: "comillas",
    single: "simples",
    double: "dobles",
    string: "cadenas",
    package: "paquetes",
    manager: "gestor",
    dependency: "dependencias",
    with: "con",
    of: "de",
    for: "para",
    in: "en",
    as: "como",
  },
};
