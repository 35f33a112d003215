/* Reading the plain data that the Python runtime describes itself with. */

#include "attributes.h"

int
read_object(PyObject *object, const char *name, PyObject **result)
{
    *result = PyObject_GetAttrString(object, name);
    return *result == NULL ? -1 : 0;
}

int
read_tuple(PyObject *object, const char *name, PyObject **result)
{
    PyObject *value = PyObject_GetAttrString(object, name);
    *result = value == NULL ? NULL : PySequence_Tuple(value);
    Py_XDECREF(value);
    return *result == NULL ? -1 : 0;
}

int
read_flag(PyObject *object, const char *name, bool *result)
{
    PyObject *value = PyObject_GetAttrString(object, name);
    int truth = value == NULL ? -1 : PyObject_IsTrue(value);
    Py_XDECREF(value);
    *result = truth > 0;
    return truth < 0 ? -1 : 0;
}

int
read_size(PyObject *object, const char *name, Py_ssize_t *result)
{
    PyObject *value = PyObject_GetAttrString(object, name);
    *result = value == NULL ? -1 : PyLong_AsSsize_t(value);
    Py_XDECREF(value);
    return *result == -1 && PyErr_Occurred() ? -1 : 0;
}

int
read_choice(PyObject *object, const char *name, const char *const *choices, int *result)
{
    PyObject *value = PyObject_GetAttrString(object, name);
    if (value == NULL) {
        return -1;
    }
    *result = -1;
    for (int i = 0; PyUnicode_Check(value) && choices[i] != NULL; i++) {
        if (PyUnicode_CompareWithASCIIString(value, choices[i]) == 0) {
            *result = i;
        }
    }
    Py_DECREF(value);
    return 0;
}
