/* Reads the stages of a class from its plan. */

#include "stages.h"

#include "attributes.h"

static const char *const FLAGS[] = {"def", "def_pattern", "annotation", NULL};

static void
free_stages(Stages *stages, const Route *route)
{
    for (Py_ssize_t i = 0; stages->stages != NULL && i < route->count; i++) {
        PyMem_Free(stages->stages[i].sees);
    }
    PyMem_Free(stages->stages);
}

/* Turn the slots in `sees` into the groups of the stages before `stage`. */
static int
read_sees(PyObject *sees, Stage *first, Stage *stage)
{
    stage->sees = PyMem_Calloc((size_t)PyTuple_GET_SIZE(sees) + 1, sizeof(Py_ssize_t));
    if (stage->sees == NULL) {
        PyErr_NoMemory();
        return -1;
    }
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(sees); i++) {
        Py_ssize_t slot = PyLong_AsSsize_t(PyTuple_GET_ITEM(sees, i));
        if (slot == -1 && PyErr_Occurred()) {
            return -1;
        }
        for (Stage *other = first; other < stage; other++) {
            if (other->slot == slot && other->binds) {
                stage->sees[stage->see_count++] = other->group;
                break;
            }
        }
    }
    return 0;
}

static int
read_stage(PyObject *source, const Route *route, Stage *first, Stage *stage)
{
    if (read_size(source, "slot", &stage->slot) < 0 ||
        read_flag(source, "binds", &stage->binds) < 0 ||
        read_flag(source, "sees_itself", &stage->sees_itself) < 0 ||
        read_flag(source, "exports", &stage->exports) < 0 ||
        read_flag(source, "hoists", &stage->hoists) < 0 ||
        read_flag(source, "defines_all", &stage->defines_all) < 0) {
        return -1;
    }
    if (stage->slot < 0 || stage->slot >= route->count) {
        PyErr_SetString(PyExc_SystemError, "a stage is for no field");
        return -1;
    }
    stage->field = route->fields[stage->slot];
    int flag;
    PyObject *scope, *sees;
    if (read_choice(stage->field->info, "structural", FLAGS, &flag) < 0 ||
        read_object(stage->field->info, "scope", &scope) < 0) {
        return -1;
    }
    stage->flag = (Flag)flag;
    stage->has_scope = scope != Py_None;
    Py_DECREF(scope);
    if (read_tuple(source, "sees", &sees) < 0) {
        return -1;
    }
    int status = read_sees(sees, first, stage);
    Py_DECREF(sees);
    return status;
}

static bool
rearranges(const Stage *stage, const Stage *before)
{
    if (before == NULL) {
        return false;
    }
    return before->binds || before->see_count != stage->see_count ||
           memcmp(before->sees, stage->sees,
                  (size_t)stage->see_count * sizeof(Py_ssize_t)) != 0;
}

static int
read_stages(const Route *route, Stages *stages)
{
    PyObject *sources;
    if (read_tuple(route->plan, "stages", &sources) < 0) {
        return -1;
    }
    int status = -1;
    stages->stages = PyMem_Calloc((size_t)route->count + 1, sizeof(Stage));
    if (stages->stages == NULL) {
        PyErr_NoMemory();
        goto done;
    }
    for (Py_ssize_t i = 0; i < route->count; i++) {
        Stage *stage = &stages->stages[i];
        PyObject *source = PyTuple_GetItem(sources, i);
        if (source == NULL || read_stage(source, route, stages->stages, stage) < 0) {
            goto done;
        }
        stage->group = stage->binds ? stages->group_count++ : -1;
        stage->rearranges = rearranges(stage, i == 0 ? NULL : stage - 1);
        stages->is_reordered |= stage->slot != i;
    }
    status = 0;
done:
    Py_DECREF(sources);
    return status;
}

static int
read_type(const Table *table, Scoping *scoping)
{
    static const char *const STRUCTURAL[] = {"structural", NULL};
    int eq;
    PyObject *refers;
    if (read_choice(table->info, "eq", STRUCTURAL, &eq) < 0 ||
        read_object(table->info, "refers", &refers) < 0) {
        return -1;
    }
    scoping->is_structural = eq == 0;
    scoping->refers = -1;
    for (Py_ssize_t i = 0; PyUnicode_Check(refers) && i < table->children.count; i++) {
        if (PyUnicode_Compare(refers, table->children.fields[i]->name) == 0) {
            scoping->refers = i;
        }
    }
    Py_DECREF(refers);
    return 0;
}

Scoping *
scoping_make(Table *table)
{
    Scoping *scoping = PyMem_Calloc(1, sizeof(Scoping));
    if (scoping == NULL) {
        PyErr_NoMemory();
        return NULL;
    }
    bool is_whole = read_stages(&table->children, &scoping->children) == 0 &&
                    read_stages(&table->compared, &scoping->compared) == 0 &&
                    read_type(table, scoping) == 0;
    if (is_whole && table->scoping == NULL) {
        return table->scoping = scoping;
    }
    free_stages(&scoping->children, &table->children);
    free_stages(&scoping->compared, &table->compared);
    PyMem_Free(scoping);
    return is_whole ? table->scoping : NULL;
}
