using System.Text;

namespace Throng
{
    public unsafe partial struct ProfileDef
    {
        /// <summary>Such as "pedestrian", for a world in centimetres.</summary>
        public static ProfileDef Preset(string name) => WithPreset(Default(), name);

        /// <summary>The same, in that world's unit.</summary>
        public static ProfileDef Preset(string name, World world) => WithPreset(Default(world), name);

        static ProfileDef WithPreset(ProfileDef def, string name)
        {
            ErrorReport error;
            fixed (byte* text = Encoding.UTF8.GetBytes(name + "\0"))
                ThrongException.Check(Native.throng_set_preset(&def, text, &error), &error);
            return def;
        }
    }
}
