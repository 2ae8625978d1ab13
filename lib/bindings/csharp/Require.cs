using System;

namespace Sward;

/// <summary>Checks what C takes on trust: that a pointer is not null, and that an array is long enough.</summary>
internal static class Require
{
    internal static T NotNull<T>(T? argument, string name) where T : class =>
        argument ?? throw new ArgumentNullException(name);

    internal static void Length(Array? items, nuint length, string name)
    {
        if (items != null && (nuint)items.Length != length)
            throw new ArgumentException($"{name} has {items.Length} values, but must have {length}.");
    }

    internal static void Room(int length, long needed, string name)
    {
        if (length < needed)
            throw new ArgumentException($"It has room for {length} values, but needs room for {needed}.", name);
    }
}
