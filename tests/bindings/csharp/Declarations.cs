using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Sward.Native;

namespace Host
{
    // Prints what the runtime makes of the raw layer.
    static class Declarations
    {
        const BindingFlags Members = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        // A struct is blittable if it has only such fields, and its layout in memory is then the marshalled one.
        static bool IsBlittable(Type type) =>
            type.IsPointer || type.IsEnum || (type.IsPrimitive ? type != typeof(bool) && type != typeof(char) :
            type.IsLayoutSequential && type.IsValueType && type.GetFields(Members).All(field => IsBlittable(field.FieldType)));

        static int SizeOf(Type type) =>
            type.IsPointer ? IntPtr.Size : Marshal.SizeOf(type.IsEnum ? type.GetEnumUnderlyingType() : type);

        public static void PrintLayouts()
        {
            foreach (Type type in typeof(NativeMethods).Assembly.GetExportedTypes().Where(IsBlittable))
            {
                if (type.IsEnum)
                    continue;
                Console.WriteLine($"size of {type.Name}={SizeOf(type)}");
                foreach (FieldInfo field in type.GetFields(Members))
                {
                    Console.WriteLine($"offset of {type.Name}.{field.Name}={Marshal.OffsetOf(type, field.Name)}");
                    Console.WriteLine($"size of {type.Name}.{field.Name}={SizeOf(field.FieldType)}");
                }
            }
        }

        public static void PrintImports()
        {
            Marshal.PrelinkAll(typeof(NativeMethods));
            foreach (MethodInfo method in typeof(NativeMethods).GetMethods(BindingFlags.Public | BindingFlags.Static))
                Console.WriteLine(method.Name);
        }
    }
}
