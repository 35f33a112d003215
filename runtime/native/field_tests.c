/* What a field may hold: `_core/field_tests.py`, in C. */

#include "field_tests.h"

#include "attributes.h"

int
field_admits(Field *field, PyObject *value)
{
    PyObject *form;
    if (read_object(field->info, "_form", &form) < 0) {
        return -1;
    }
    PyObject *verdict = PyObject_CallMethod(form, "admits", "(O)", value);
    Py_DECREF(form);
    int truth = verdict == NULL ? -1 : PyObject_IsTrue(verdict);
    Py_XDECREF(verdict);
    return truth;
}
